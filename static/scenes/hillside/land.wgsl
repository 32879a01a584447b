//! Land by slope
//! Colours the land by how steep it is: meadow, dry banks
//! and beds of rock, with snow on the peaks.
//! @applies(paintable, distant, !polygon)

struct Params {
    /// The slope at which grass gives way to rock.
    /// @range(10, 80) @default(42) @unit(°)
    steepest: f32,
    /// How much of the grass has dried to gold.
    /// @range(0, 1) @default(0.5)
    dryness: f32,
    /// How clearly the beds of rock show.
    /// @range(0, 1) @default(0.7)
    strata: f32,
    /// The colour of grass in the light.
    /// @color @default(#a4c450)
    meadow: vec3f,
    /// The colour of dry grass and of paths.
    /// @color @default(#ecd070)
    dry: vec3f,
}

// Grass in shadow is lit by the sky alone, so it is bluer.
const SHADE = vec3f(0.19, 0.38, 0.55);
const SKY = vec3f(0.0, 0.03, 0.09);
const SNOW_LINE = 22.0;

// A soft step, about as wide as the edge of a wet stroke.
fn past(edge: f32, value: f32) -> f32 {
    return smoothstep(edge - 0.04, edge + 0.04, value);
}

// A tint for the rock. Beds dip to one side, and each has a
// colour of its own and seams that open and close.
fn beds(s: Surface, drift: f32) -> vec3f {
    let level = dot(s.position, vec3f(-0.13, 1.0, 0.05))
        + 0.25 * drift + 0.45 * s.stroke;
    let bed = 1.1 * level + 0.45 * sin(1.9 * level);
    let dice = hash3_at(vec3f(floor(bed)));
    let rust = vec3f(1.0, 0.66, 0.5);
    let tint = mix(vec3f(1.1), rust, dice.x * dice.x);
    let open = smoothstep(-0.5, 0.3, drift);
    let seam = 1.0 - open * vec3f(0.7, 0.72, 0.55);
    let inside = 0.5 - abs(fract(bed) - 0.5);
    return mix(seam, tint, past(0.09, 2.0 * inside));
}

fn surface(s: Surface, p: Params) -> Surface {
    // Patches widen with distance, so they never get fine.
    let away = length(s.position.xz);
    let spread = s.position / (1.0 + 0.012 * away);
    let drift = simplex(vec3f(0.17, 0.1, 0.24) * spread);
    let rough = 0.3 * simplex(0.7 * spread) + 1.3 * s.stroke;
    let slope = degrees(acos(clamp(s.normal.y, -1.0, 1.0)));

    // Banks that face the sun dry out first, and the foot of
    // the meadow stays green.
    let sunward = dot(s.normal.xz, sun_direction().xz);
    let parched = 0.5 * drift + 0.6 * sunward + 0.45 * rough
        - 0.03 * clamp(s.position.z, -4.0, 14.0)
        + 2.0 * p.dryness - 0.78;
    let lush = p.meadow * vec3f(0.52, 0.72, 1.0);
    let pale = 0.55 * past(-0.45, parched)
        + 0.45 * past(-0.15, parched);
    let gold = 0.35 * past(0.15, parched)
        + 0.45 * past(0.42, parched);
    var grass = mix(mix(lush, p.meadow, pale), p.dry, gold);
    grass *= 1.0 + 0.3 * s.stroke;

    let verge = 0.5 * rough * saturate(4.0 * s.paint);
    let worn = past(0.5, s.paint + verge);
    let earth = (p.dry + vec3f(0.1, 0.02, 0.17))
        * (1.0 + 0.5 * s.stroke);
    grass = mix(grass, earth, worn);
    let shaded =
        grass * (SHADE + worn * vec3f(0.15, 0.0, 0.1)) + SKY;

    // The material's own colours are those of its rock.
    let bare = crisp_step(p.steepest, slope + 16.0 * rough);
    let near = 1.0 - smoothstep(40.0, 90.0, away);
    let tint =
        mix(vec3f(1.0), beds(s, drift), p.strata * near);
    var out = s;
    out.albedo = mix(grass, s.albedo * tint, bare);
    out.shadow_albedo =
        mix(shaded, s.shadow_albedo * tint, bare);

    let height = s.position.y + 11.0 * rough + 4.0 * drift;
    let snow = crisp_step(SNOW_LINE, height);
    out.albedo = mix(out.albedo, vec3f(1.8, 1.5, 1.1), snow);
    out.shadow_albedo =
        mix(out.shadow_albedo, vec3f(0.36, 0.42, 0.8), snow);
    return out;
}
