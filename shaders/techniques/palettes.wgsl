//! Palettes
//! Gives each room its own colours. All rooms share their
//! materials, and look colours up by the room's number.
//! @credit(Origami Ninja Star, by DKNazar)

struct Params {
    /// Which colour of the palette a material takes. Walls,
    /// floors and trim each keep a slot of their own. Auto
    /// goes by which way a surface faces.
    /// @enum(None, Wall, Floor, Trim, Auto) @default(Auto)
    slot: u32,
    /// The walls of rooms 1, 4, 7 and so on.
    /// @color @default(#5878c8)
    first_wall: vec3f,
    /// The floors of rooms 1, 4, 7 and so on.
    /// @color @default(#b8c4e4)
    first_floor: vec3f,
    /// The frames and roofs of rooms 1, 4, 7 and so on.
    /// @color @default(#ffc850)
    first_trim: vec3f,
    /// The walls of rooms 2, 5, 8 and so on.
    /// @color @default(#fbe6c4)
    second_wall: vec3f,
    /// The floors of rooms 2, 5, 8 and so on.
    /// @color @default(#e8cc88)
    second_floor: vec3f,
    /// The frames and roofs of rooms 2, 5, 8 and so on.
    /// @color @default(#e8483b)
    second_trim: vec3f,
    /// The walls of rooms 3, 6, 9 and so on.
    /// @color @default(#90e4c4)
    third_wall: vec3f,
    /// The floors of rooms 3, 6, 9 and so on.
    /// @color @default(#ffe8c0)
    third_floor: vec3f,
    /// The frames and roofs of rooms 3, 6, 9 and so on.
    /// @color @default(#ff8098)
    third_trim: vec3f,
}

fn surface(s: Surface, p: Params) -> Surface {
    if p.slot == 0u {
        return s;
    }

    // What is in no room has the number 0, and counts as 1.
    let room = (max(s.room, 1u) - 1u) % 3u;
    var palettes = array(
        p.first_wall, p.first_floor, p.first_trim,
        p.second_wall, p.second_floor, p.second_trim,
        p.third_wall, p.third_floor, p.third_trim);

    let level = abs(s.normal.y);
    let upright = select(3u, 1u, level < 0.4);
    let by_facing = select(upright, 2u, level > 0.9);
    let slot = select(p.slot, by_facing, p.slot > 3u);

    var out = s;
    out.albedo = palettes[3u * room + slot - 1u];
    out.shadow_albedo = shadow_color_for(out.albedo);
    return out;
}
