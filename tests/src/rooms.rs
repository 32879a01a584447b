//! Plain rooms, whose tiles are easy to count.

use scumble_studio::Studio;

use crate::{load, read_from, scene, studio_for};

/// Six metres by four, with a door in each end.
pub const HALL: &str = r#"{ name = "Hall", walls = [[0, 2, 0, 0], [0, 0, 6, 0], [6, 0, 6, 2], [6, 4, 0, 4]], doors = [[0, 4, 0, 2], [6, 2, 6, 4]], zones = [[1, 1, 3, 2]] }"#;

/// In room 2, from above, on a square 30 metres wide. Tall walls are 2 m sheets, red three times as often as blue.
pub fn rooms_with(plans: &str, more: &str) -> Studio {
    let sheet = |material: &str, half_width: f32, height: f32| {
        let corners = format!(
            "[-{half_width}, 0, 0], [{half_width}, 0, 0], [{half_width}, {height}, 0], [-{half_width}, {height}, 0]"
        );
        format!(r#"[{{ material = "{material}", shape.facets = {{ points = [{corners}], faces = [[0, 1, 2, 3]] }} }}]"#)
    };
    let [red, blue, low, door] =
        [sheet("red", 0.5, 2.0), sheet("blue", 0.5, 2.0), sheet("green", 0.5, 0.3), sheet("green", 1.0, 0.3)];
    scene(&format!(
        r##"camera = {{ yaw = 0.001, pitch = 90, distance = 1000, lens = 1.718745 }}
        materials = {{ red.light = "#ff0000", blue.light = "#0000ff", green.light = "#00ff00", white.light = "#ffffff", grey.light = "#808080" }}
        {more}
        [groups]
        red = {red}
        blue = {blue}
        low = {low}
        door = {door}
        mat = [{{ material = "grey", shape.box = {{ size = [0.9, 0.02, 0.9], bevel = 0 }} }}]
        lamp = [{{ at = [0, 1, 0], lamp = {{ color = "#ffffff", reach = 2 }} }}]
        [rooms]
        at = 2
        plans = [{plans}]
        [rooms.biome]
        base = "white"
        walls = {{ red = 3, blue = 1, low = 0 }}
        low_walls.low = 1
        doors.door = 1
        floors.mat = 1
        props.lamp = 1"##
    ))
}

/// Saved, and opened again.
pub fn reopened(studio: &Studio) -> Studio {
    studio_for(load(&read_from(&studio.session.save().unwrap())).unwrap())
}
