//! SMAA
//! Smooths the jagged edges that shaders make, such as
//! those of Posterize, a step or a cut-out, so put it after
//! them. The edges of meshes are multisampled already.
//! @credit(Origami Ninja Star, with Jorge Jimenez et al.)
//! @texture(areas, smaa_area) How much each shape blends.
//! @texture(searches, smaa_search) Where an edge ends.
//! @pass(find_edges)
//! @pass(find_weights)

struct Params {
    /// The least change of colour that counts as an edge.
    /// @range(0.02, 0.5) @default(0.1)
    threshold: f32,
    /// How much sharp corners are smoothed too.
    /// @range(0, 1) @default(0.25)
    corner_rounding: f32,
    /// Treats a staircase near 45 degrees as one line.
    /// @toggle @default(true)
    diagonals: u32,
    /// The result, or what one of the two passes found.
    /// @enum(Picture, Edges, Weights) @default(Picture)
    show: u32,
}

// Places are in pixels. A whole number is a pixel's top
// left corner. The picture and the passes are read only in
// the middles of pixels, where every GPU filters alike.
fn middle(corner: vec2f) -> vec2f {
    return (corner + 0.5) / picture_size();
}

// In sRGB, one threshold suits both darks and lights.
fn seen(at: vec2f) -> vec3f {
    return srgb_from_linear(saturate(picture_at(middle(at))));
}

// The changes into the pixel before this one, into this
// one, and out of it.
fn changes(at: vec2f, here: vec3f, way: vec2f) -> vec3f {
    let before = seen(at - way);
    let each = transpose(mat3x3f(
        abs(before - seen(at - 2.0 * way)),
        abs(here - before),
        abs(seen(at + way) - here)));
    return max(each[0], max(each[1], each[2]));
}

// Red is an edge on the pixel's left, and green on its top.
fn find_edges(pixel: Pixel, p: Params) -> vec4f {
    let at = floor(pixel.uv * picture_size());
    let here = seen(at);
    let across = changes(at, here, vec2f(1.0, 0.0));
    let down = changes(at, here, vec2f(0.0, 1.0));

    // The eye misses an edge beside one twice as strong.
    let near = max(across, down);
    let strongest = max(near.x, max(near.y, near.z));
    let least = max(p.threshold, 0.5 * strongest);
    let own = vec2f(across.y, down.y);
    return vec4f(step(vec2f(least), own), 0.0, 0.0);
}

// 1 if an edge leaves this corner going this way, or 0.
fn edge(corner: vec2f, way: vec2f) -> f32 {
    let owner = corner + min(way, vec2f(0.0));
    return round(dot(pass_at(middle(owner)).gr, abs(way)));
}

// The three ways on from a corner, as a number up to 7.
fn junction(corner: vec2f, way: vec2f) -> f32 {
    let side = abs(way.yx);
    return edge(corner, side) + 2.0 * edge(corner, -side)
        + 4.0 * edge(corner, way);
}

// Follows a straight edge, two pixels at a time. It gives
// the distance to the end, and the shape of that end.
fn search(start: vec2f, way: vec2f) -> vec2f {
    var found = vec2f(0.0);
    for (var i = 0; i < 16; i++) {
        let at = start + found.x * way;
        let next = vec2f(
            junction(at, way), junction(at + way, way));
        let row = sample_sharp(searches, (next + 0.5) / 8.0);
        let told = round(3.0 * row.rg);
        found = vec2f(found.x + told.x, told.y);
        if told.x < 2.0 { break; }
    }
    return found;
}

// The same for a staircase, which ends flat or steep.
fn climb(start: vec2f, way: vec2f, up: vec2f) -> vec2f {
    var found = vec2f(0.0);
    for (var i = 0; i < 8; i++) {
        let at = start + found.x * (way + up);
        let rises = edge(at, up);
        if rises * edge(at + up, way) == 0.0 {
            let steep = rises * edge(at + up, up);
            found.y = edge(at, way) + 2.0 * steep;
            break;
        }
        found.x += 1.0;
    }
    return found;
}

// The shapes of the two ends pick a block of the table, and
// the distances to them pick a place in it.
fn area(block: vec2f, place: vec2f) -> vec2f {
    let texel = 20.0 * block + place + 0.5;
    return sample_sharp(areas, texel / vec2f(160.0, 80.0)).rg;
}

// The blend across an edge, if it is one of four or more
// stairs that climb this way.
fn diagonal(centre: vec2f, way: vec2f) -> vec2f {
    let side = abs(way.yx);
    let behind = climb(centre - 0.5 * way, -way, side);
    let ahead = climb(centre + 0.5 * way, way, -side);
    if behind.x + ahead.x < 3.0 { return vec2f(0.0); }
    let block = vec2f(behind.y + 4.0, ahead.y);
    return area(block, vec2f(behind.x, ahead.x));
}

// A crossing edge that goes on for a second pixel is a
// real corner, and not a stair. This tries both sides.
fn corners(end: vec2f, side: vec2f) -> vec2f {
    return vec2f(
        edge(end + side, side), edge(end - side, -side));
}

// The blend across an edge, as part of a straight run.
fn straight(at: vec2f, way: vec2f, p: Params) -> vec2f {
    let behind = search(at, -way);
    let ahead = search(at + way, way);
    let far = vec2f(behind.x, ahead.x);
    let blend = area(vec2f(behind.y, ahead.y), sqrt(far));

    // Only the nearer end counts, or half of each.
    let sharp = mix(
        corners(at - far.x * way, way.yx),
        corners(at + (far.y + 1.0) * way, way.yx),
        0.5 + 0.5 * sign(far.x - far.y));
    return blend * (1.0 - sharp * (1.0 - p.corner_rounding));
}

// How much a pixel takes from its neighbour across one
// edge, and how much it gives.
fn weigh(at: vec2f, way: vec2f, p: Params) -> vec2f {
    if edge(at, way) == 0.0 { return vec2f(0.0); }
    if p.diagonals != 0u {
        let centre = at + 0.5 * way;
        let stairs = max(
            diagonal(centre, way), diagonal(centre, -way));
        if stairs.x + stairs.y > 0.0 { return stairs; }
    }
    return straight(at, way, p);
}

// Red and green are for the top edge, and the rest for the
// left one.
fn find_weights(pixel: Pixel, p: Params) -> vec4f {
    let at = floor(pixel.uv * picture_size());

    // Only this pass reaches the screen hook.
    if p.show == 1u { return pass_at(middle(at)); }
    return vec4f(
        weigh(at, vec2f(1.0, 0.0), p),
        weigh(at, vec2f(0.0, 1.0), p));
}

fn screen(pixel: Pixel, p: Params) -> vec3f {
    let at = floor(pixel.uv * picture_size());
    let own = pass_at(middle(at));
    if p.show != 0u { return own.rgb + own.a; }

    // The other two edges belong to the next pixels.
    let below = pass_at(middle(at + vec2f(0.0, 1.0))).g;
    let right = pass_at(middle(at + vec2f(1.0, 0.0))).a;

    // Blending both ways would count a corner twice.
    let is_across = max(own.b, right) > max(own.r, below);
    let way = vec2f(f32(is_across), f32(!is_across));
    let takes = select(
        vec2f(own.r, below), vec2f(own.b, right), is_across);

    // Of the two neighbours, the stronger has more say.
    let share = takes * takes / max(takes.x + takes.y, 1e-4);
    let before = picture_at(middle(at - way)) - pixel.color;
    let after = picture_at(middle(at + way)) - pixel.color;
    return pixel.color + share.x * before + share.y * after;
}
