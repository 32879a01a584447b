// The entry points that draw objects. The linker writes the `engine_*_chain` functions,
// `engine_light`, `engine_behind` and `engine_cuts_out` from the stack.

struct EngineMaterial {
    light: vec3f,
    gloss: f32,
    shadow: vec3f,
    // 1 when the shadow colour is worked out from the lit one.
    derives_shadow: u32,
    emission: vec3f,
    alpha_cutoff: f32,
    // Below 0 unless it is see-through.
    opacity: f32,
    // 0 where the texture is plain white, and need not be read.
    has_light_image: u32,
    has_shadow_image: u32,
    is_unlit: u32,
}

struct EngineObject {
    world_from_local: mat4x4f,
    // One bit for each technique that applies: x when painting, y when casting.
    applies: vec2u,
    focus: f32,
    seed: u32,
    // How much `world_from_local` scales by.
    scale: f32,
    room: u32,
    opened: f32,
}

@group(1) @binding(1) var<uniform> engine_material: EngineMaterial;
@group(1) @binding(2) var engine_light_texture: texture_2d<f32>;
@group(1) @binding(3) var engine_shadow_texture: texture_2d<f32>;
@group(1) @binding(4) var engine_material_sampler: sampler;
@group(2) @binding(0) var<uniform> engine_object: EngineObject;

struct EngineFragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) local_position: vec3f,
    @location(5) @interpolate(perspective, centroid) inner_normal: vec3f,
    @location(6) data: vec4f,
}

@vertex
fn engine_vertex(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) anchor: vec3f,
    // Of a placed copy: its position and scale, its rotation, and its seed.
    @location(5) place: vec4f,
    @location(6) turn: vec4f,
    @location(7) seed: u32,
) -> EngineFragment {
    let world_from_local = engine_object.world_from_local;
    var v: Vertex;
    // A copy never moves, so its own axes can be the world's.
    let on_copy = place.w * engine_turned(turn, position);
    v.position = (world_from_local * vec4f(place.xyz + on_copy, 1.0)).xyz;
    v.normal = (world_from_local * vec4f(engine_turned(turn, normal), 0.0)).xyz / engine_object.scale;
    v.uv = uv;
    v.local_position = on_copy * engine_object.scale;
    v.pivot = world_from_local[3].xyz + place.xyz;
    v.color = color;
    v.seed = max(engine_object.seed, seed);
    v.anchor = (world_from_local * vec4f(place.xyz + place.w * engine_turned(turn, anchor), 1.0)).xyz;
    v.room = engine_object.room;
    v.opened = engine_object.opened;
    // A room's tiles keep the heading of their hinges in the lower half of the alpha.
    if v.room > 0u && color.a < 0.75 {
        v.hinge = vec3f(cos(12.566371 * color.a), 0.0, -sin(12.566371 * color.a));
        v.color.a = 1.0;
    }
    v = engine_vertex_chain(v);
    let clip = engine_clip_of(v.position);
    let unit = v.normal / max(length(v.normal), 1e-6);
    return EngineFragment(clip, v.position, unit, v.uv, v.color, v.local_position, unit, v.data);
}

// The triangle's own normal, on the side that `viewer` points to.
fn engine_facet(position: vec3f, viewer: vec3f) -> vec3f {
    let across = cross(normalize(dpdx(position)), normalize(dpdy(position)));
    return normalize(across * sign(dot(across, viewer)) + 1e-6 * viewer);
}

fn engine_surface(in: EngineFragment) -> Surface {
    var lit = in.color;
    var shaded = in.color;
    if engine_material.has_light_image == 1u {
        lit *= textureSample(engine_light_texture, engine_material_sampler, in.uv);
    }
    if engine_material.has_shadow_image == 1u {
        shaded *= textureSample(engine_shadow_texture, engine_material_sampler, in.uv);
    }
    var s: Surface;
    s.albedo = lit.rgb * engine_material.light;
    s.shadow_albedo = select(
        shaded.rgb * engine_material.shadow,
        shadow_color_for(s.albedo),
        engine_material.derives_shadow == 1u,
    );
    s.emission = engine_material.emission;
    s.alpha = f32(lit.a >= engine_material.alpha_cutoff);
    s.focus = engine_object.focus;
    s.position = in.position;
    s.uv = in.uv;
    s.gloss = engine_material.gloss;
    s.to_eye = normalize(engine_frame.eye - in.position);
    s.local_position = in.local_position;
    s.seed = engine_object.seed;
    s.paint = 1.0 - in.color.a;
    s.data = in.data;
    s.room = engine_object.room;
    s.opened = engine_object.opened;
    s.behind = engine_behind(in.position);

    // Beside a thin triangle a pixel's centre lies far outside it, and the normal runs wild into
    // sparkles. The centroid cures that but spoils derivatives, so it is only a fallback. A flat
    // normal would not do: WebGL2 takes it from another corner than WebGPU does.
    let normal = select(in.normal, in.inner_normal, distance(in.normal, in.inner_normal) > 0.1);

    // A surface may be two-sided. Judging the side by the facet forgives careless winding.
    let facet = engine_facet(in.position, s.to_eye);
    let agrees = select(-1.0, 1.0, dot(normal, facet) >= 0.0);
    // Seen edge on, a facet may point either way, and the normal knows better. Where a surface
    // curves out of sight, its far side peeps through too.
    let is_edge_on = dot(facet, s.to_eye) < 0.06 + min(3.0 * length(fwidth(in.normal)), 0.3);
    s.normal = normalize(normal * select(agrees, 1.0, is_edge_on) + 1e-5 * facet);
    let plane = facet * select(1.0, agrees, is_edge_on);
    s.local_normal = (vec4f(s.normal, 0.0) * engine_object.world_from_local).xyz / engine_object.scale;
    s.sunlight = smoothstep(0.0, 0.2, dot(s.normal, sun_direction()));
    if s.sunlight > 0.0 {
        s.sunlight *= sunlight_at(s.position, plane);
    }
    s.contact = engine_contact(s.position, s.normal);
    s = engine_surface_chain(s);
    // Glowing in its own colour is unlit under any lighting model. The views still show its albedo.
    if engine_material.is_unlit == 1u && engine_frame.view == 0u {
        s.emission += s.albedo;
        s.albedo = vec3f(0.0);
        s.shadow_albedo = vec3f(0.0);
        s.gloss = 0.0;
    }
    return s;
}

// How much of what lies behind it a pixel hides.
fn engine_opacity(in: EngineFragment) -> f32 {
    let alpha = textureSample(engine_light_texture, engine_material_sampler, in.uv).a * in.color.a;
    return select(alpha * engine_material.opacity, 1.0, engine_material.opacity < 0.0);
}

// Exporters often call a whole material see-through for the sake of its edges. So what is
// this opaque is drawn as solid, and needs no sorting.
const engine_solid = 0.97;

fn engine_color(in: EngineFragment) -> vec4f {
    let s = engine_surface(in);
    let color = engine_lit(s);
    if engine_cuts_out && (s.alpha < 0.5 || engine_opacity(in) < engine_solid) {
        discard;
    }
    return engine_marked(color, 1.0);
}

@fragment
fn engine_paint(in: EngineFragment) -> @location(0) vec4f {
    return engine_color(in);
}

// The rest of a see-through material, blended over everything else.
@fragment
fn engine_transparent(in: EngineFragment) -> @location(0) vec4f {
    let s = engine_surface(in);
    let opacity = engine_opacity(in);
    return vec4f(engine_finite(engine_lit(s)), 1.0) * select(opacity, 0.0, s.alpha < 0.5 || opacity >= engine_solid);
}

// Runs in the shadow pass only when something may be cut out.
@fragment
fn engine_shadow_cut_out(in: EngineFragment) {
    if min(engine_surface(in).alpha, engine_opacity(in)) < 0.5 {
        discard;
    }
}
