//! Lanterns
//! Lights the scene with up to 128 lamps. Each pixel asks
//! only those in its cluster of the view (Forward+).
//! @credit(Origami Ninja Star, by DKNazar)

struct Params {
    /// How bright every lamp is.
    /// @range(0, 4) @default(1)
    brightness: f32,
    /// How much light soaks through paper from behind.
    /// @range(0, 1) @default(0.4)
    soak: f32,
    /// Shows how many lamps each pixel asks, from blue for
    /// none, through green, to red for twelve or more.
    /// @toggle
    heat_map: u32,
}

// Make this false to ask every lamp at every pixel. The
// picture stays the same, and the heat map shows the price.
const IS_CLUSTERED = true;

fn shade(color: vec3f, s: Surface, p: Params) -> vec3f {
    let near = lamps_near(s.position);
    var lamps = select(all_lamps(), near, IS_CLUSTERED);
    var light = vec3f(0.0);
    var asked = 0.0;
    for (var i = 0; i < 128; i++) {
        if !has_lamps(lamps) {
            break;
        }
        let l = first_lamp(lamps, s.position);
        let facing = dot(s.normal, l.direction);
        let lit = max(facing, -p.soak * facing);
        light += l.color * l.visibility * lit;
        lamps = other_lamps(lamps);
        asked += 1.0;
    }

    if p.heat_map == 1u {
        let shading = 0.5 + 0.5 * saturate(luminance(color));
        return heat(asked / 12.0) * shading;
    }
    return color + s.albedo * light * p.brightness;
}

fn heat(level: f32) -> vec3f {
    let t = 4.0 * saturate(level);
    var color = vec3f(0.01, 0.02, 0.16);
    color = mix(color, vec3f(0.0, 0.3, 0.8), saturate(t));
    color = mix(color, vec3f(0.1, 0.8, 0.2), saturate(t - 1));
    color = mix(color, vec3f(1.0, 0.8, 0.0), saturate(t - 2));
    return mix(color, vec3f(1.0, 0.03, 0.0), saturate(t - 3));
}
