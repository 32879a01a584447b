//! A three.js page that draws the scene's meshes through the surface stack.

use glam::{Mat4, UVec2, Vec3};
use scumble_render::{Projection, RenderScene, from_below, from_sun, shadow_map_side};
use scumble_scene::{Camera, Document, Kind, Node, Pose};
use scumble_shader::export::{Look, Tuned};
use serde_json::{Map, Value, json};

use super::fields::Field;
use super::glb::Extras;
use super::shaders::readme;
use super::values::{list, short};
use super::{Export, Target, fields, glb, tuned_stack, values};
use crate::{Result, Session};

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../../static/export/three/", $name)))),*] };
}

const TEMPLATES: [(&str, &str); 6] =
    templates!("index.html", "main.js", "materials.js", "package.json", "main.vert.glsl", "main.frag.glsl");
const LARGEST_SHADOW_MAP: f32 = 4096.0;

pub fn write(session: &Session, mut fields: Vec<Field>, export: &mut Export) -> Result {
    let document = session.document();
    let drawn = session.render_scene(document, session.scene());
    let rate = document.rate;
    let mut stack = tuned_stack(session);
    stack.retain(|tuned| {
        let cause = match &tuned.technique {
            technique if technique.needs.sees_through => Some("it sees through water".to_owned()),
            technique if !technique.paints_objects() => {
                Some("the page runs only the hooks on the scene's own objects".to_owned())
            }
            _ => Look::for_three(std::slice::from_ref(tuned), rate).glsl().err().map(|cause| cause.to_string()),
        };
        cause.map(|cause| export.notices.push(format!("`{}` is left out: {cause}", tuned.id))).is_none()
    });
    let look = Look::for_three(&stack, rate);
    let [vertex, fragment] = look.glsl()?;
    export.add("look.vert.glsl", vertex);
    export.add("look.frag.glsl", fragment);
    TEMPLATES.into_iter().for_each(|(name, text)| export.add(name, text));

    let objects =
        (0..).zip(drawn.posed_nodes()).map(|(seed, (object, pose))| object_extras(&stack, &look, object, pose, seed));
    let mut extras = Extras { objects: objects.collect(), materials: Vec::new() };
    for material in &drawn.geometry.materials {
        let mut textures = Map::new();
        for tuned in &stack {
            let entry = document.entry(&tuned.id)?;
            textures.extend(values::of_textures(session, &look, entry, Some(&material.name), export)?);
        }
        let own = values::of_look(document, &look, &stack, Some(&material.name))?;
        extras.materials.push(json!({ "look": own, "textures": textures }));
    }
    export.add("scene.glb", glb::write(&drawn, Some(&extras))?);

    fields::write_pictures(&fields, export)?;
    let read_as = |name: &str| {
        stack.iter().find_map(|tuned| {
            look.name_of(&tuned.id, name)
                .filter(|_| tuned.technique.header.fields_read().iter().any(|(read, _)| read == name))
        })
    };
    fields.retain_mut(|field| read_as(&field.name).map(|name| field.name = name.to_owned()).is_some());
    if stack.iter().any(|tuned| tuned.technique.needs.height_map) {
        fields.push(Field::of_height_map(drawn.geometry.height_map()));
    }
    let mut floats = Map::new();
    for field in fields {
        // A browser decodes only 8 bits of a PNG.
        let path = export.unused_path("fields/", &field.name, "f32");
        export.add(&path, bytemuck::cast_slice(&field.texels));
        floats.insert(field.name, path.into());
    }
    let mut scene = describe(document, &drawn);
    scene["fields"] = floats.into();
    scene["is_continuous"] = stack.iter().any(|tuned| tuned.technique.is_continuous).into();
    scene["cuts_out"] = (drawn.geometry.has_cut_outs() || stack.iter().any(|tuned| tuned.technique.cuts_out)).into();
    scene["lamps"] = values::of_lamps(&drawn, stack.iter()).into();
    scene["time"] = session.clock.seconds.into();
    export.add("scene.json", format!("{scene:#}\n"));
    export.add("README.md", readme(&document.title, Target::Three, export));
    Ok(())
}

fn object_extras(stack: &[Tuned], look: &Look, object: &Node, pose: &Pose, seed: u32) -> Value {
    json!({
        "switches": values::switches(look, stack, |applies| object.takes(applies)),
        "focus": short(pose.focus),
        "seed": seed,
        "room": object.source.room(),
        "opened": short(pose.opened),
        "is_seen": object.kind != Kind::Shadow,
        "casts_shadow": object.kind.casts_shadow(),
        "stands": object.kind.is_solid(),
    })
}

fn matrix(matrix: Mat4) -> Value {
    list(&matrix.to_cols_array())
}

/// OpenGL's clip space runs from -1 to 1 on every axis, and its textures from their first row.
fn clip_for_gl(map: &Projection) -> Value {
    matrix(Mat4::from_translation(Vec3::NEG_ONE) * Mat4::from_scale(Vec3::splat(2.0)) * map.texture_from_world())
}

fn describe(document: &Document, scene: &RenderScene) -> Value {
    let camera = scene.camera;
    // The page's shadow map stays put, so it covers more than the opening view, with texels of the same size.
    let pulled_back = RenderScene { camera: Camera { distance: 1.5 * camera.distance, ..camera }, ..scene.clone() };
    let [opening, mut sun, below] = [from_sun(scene, camera.aspect), from_sun(&pulled_back, 2.0), from_below(scene)];
    let usual_side = shadow_map_side(UVec2::splat(1280)) as f32;
    let side =
        (usual_side * (sun.size / opening.size).truncate().max_element()).clamp(usual_side, LARGEST_SHADOW_MAP).round();
    sun.size = sun.size.max((opening.size * side / usual_side).with_z(0.0));

    let mut floats: Vec<f32> = scene.floats().take(8).flat_map(|float| float.to_array()).collect();
    let mut frame = values::of_frame(scene);
    frame["float_count"] = json!(floats.len() / 4);
    floats.resize(32, 0.0);
    frame["floats"] = list(&floats);
    frame["sun_from_world"] = matrix(sun.map_from_world);
    frame["contact_from_world"] = matrix(below.texture_from_world());
    frame["shadow_depth"] = short(sun.size.z);
    frame["shadow_map_size"] = short(side);
    frame["shadow_texel"] = list(&(sun.size.truncate() / side).to_array());
    json!({
        "title": document.title,
        "backdrop": list(&scene.geometry.backdrop.to_array()),
        "rate": document.rate,
        "camera": {
            "eye": list(&camera.eye().to_array()),
            "target": list(&camera.target.to_array()),
            "lens": short(camera.lens),
            "aspect": short(camera.aspect),
            "near": short(0.05 * camera.distance),
            "far": short(camera.far()),
        },
        "frame": frame,
        "clip_from_sun": clip_for_gl(&sun),
        "clip_from_below": (!scene.geometry.has_terrain).then(|| clip_for_gl(&below)),
    })
}
