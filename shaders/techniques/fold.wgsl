//! Fold
//! Stands each tile of a room up on its hinge, as a pop-up
//! book does.
//! @applies(!ground, !water, !shadow)
//! @credit(Origami Ninja Star, by DKNazar)

struct Params {
    /// How far the book is open. Walking to the next room
    /// does the same to that room alone.
    /// @range(0, 1) @default(1)
    opened: f32,
    /// How much later some tiles rise than others, and so
    /// how loosely they are piled.
    /// @range(0, 1) @default(1)
    stagger: f32,
    /// What sticks out further than this from a tile is
    /// pressed flat as the tile lies down.
    /// @range(0, 1) @default(0.06) @unit(m)
    thickness: f32,
}

const UP = vec3f(0.0, 1.0, 0.0);

fn vertex(vertex: Vertex, p: Params) -> Vertex {
    var v = vertex;
    var hinge = v.hinge;
    var anchor = v.anchor;
    // Outside a room, things tip away from their feet.
    if v.room == 0u {
        hinge = vec3f(-1.0, 0.0, 0.0);
        anchor.y = v.pivot.y;
    }
    let facing = cross(hinge, UP);

    // Its place in its room stays put while rooms slide.
    let place = round(8.0 * (anchor - v.pivot) + 0.13);
    let random = hash3_at(place + 0.5).x;
    let delay = p.stagger * random;
    let t = min(v.opened, p.opened);
    let down = 1.0 - smoothstep(0.0, 1.0, 2.0 * t - delay);
    if down == 0.0 || dot(hinge, hinge) == 0.0 {
        return v;
    }

    // Paper does not stretch, so the tile turns rigidly.
    // Only what is deep, such as a lantern, has to give.
    let offset = v.position - anchor;
    let depth = dot(offset, facing);
    let kept = clamp(depth, -p.thickness, p.thickness);
    let pressed = (depth - kept) * 0.94 * down;
    let angle = radians(90.0) * down;
    let flat = offset - pressed * facing;
    let turned = turn(flat, hinge, angle);

    // Each lies at a height of its own, like leaves in a
    // pile, with the first to rise on top.
    let spread = 0.08 + 0.16 * p.stagger;
    let pile = p.thickness + 0.14 + spread * (1.0 - random);
    v.position = anchor + turned + UP * pile * down;
    v.normal = turn(v.normal, hinge, angle);
    return v;
}

// Rodrigues' formula, about an axis of length 1.
fn turn(it: vec3f, axis: vec3f, angle: f32) -> vec3f {
    let along = axis * dot(it, axis);
    let across = (it - along) * cos(angle);
    return along + across + cross(axis, it) * sin(angle);
}
