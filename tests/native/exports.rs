//! Shader code for other engines. tests/browser/exports.test.js runs some of it.

use std::process::Command;

use scumble_studio::geometry::{Image, import_model};
use scumble_studio::scene::{Entry, Source};
use scumble_studio::shader::export::{Look, Tuned};
use scumble_studio::shader::{Hook, assist};
use scumble_studio::{Export, Studio, Target, catalogue};
use scumble_tests::glb::no_files;
use scumble_tests::{Bench, built_in, scene, studio_for, swatch, workbench};
use serde_json::{Value, json};

fn export(studio: &mut Studio, target: Target) -> Export {
    pollster::block_on(studio.export(target)).unwrap()
}

fn text<'a>(export: &'a Export, name: &str) -> &'a str {
    str::from_utf8(export.files.get(name).unwrap_or_else(|| panic!("no {name} among {:?}", export.files.keys())))
        .unwrap()
}

fn tuned(entry: &Entry) -> Tuned {
    let technique = entry.source.checked.clone().unwrap_or_else(|found| panic!("{}: {}", entry.id, found.message));
    Tuned {
        id: entry.id.clone(),
        values: technique.params.iter().map(|param| entry.tuning.value(param, None)).collect(),
        technique,
    }
}

/// Compiles each stack as GLSL and HLSL with glslang, and as WGSL with naga. One run of glslang takes many files.
fn assert_compile(stacks: impl IntoIterator<Item = (String, Vec<Tuned>)>) {
    let (folder, mut hlsl, mut glsl) = (tempfile::tempdir().unwrap(), Vec::new(), Vec::new());
    let write = |name: String, code: String| {
        std::fs::write(folder.path().join(&name), code).unwrap();
        name
    };
    for (name, stack) in stacks {
        let look = Look::new(&stack, 5);
        let module = naga::front::wgsl::parse_str(&look.wgsl())
            .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&look.wgsl())));
        naga::valid::Validator::new(Default::default(), Default::default()).validate(&module).unwrap();
        let stages = ["vert", "frag"].into_iter().zip(look.glsl().unwrap_or_else(|cause| panic!("{name}: {cause}")));
        glsl.extend(stages.map(|(stage, code)| {
            write(format!("{name}.{stage}"), format!("#version 300 es\n{code}\nvoid main() {{}}\n"))
        }));
        let code = look.hlsl().unwrap_or_else(|cause| panic!("{name}: {cause}"));
        hlsl.push(write(format!("{name}.frag.hlsl"), code + "\nfloat4 main() : SV_Target { return 0; }\n"));
    }
    let to_spirv = |file| vec!["-V", "-e", "main", "--keep-uncalled", file];
    for arguments in hlsl.iter().map(|file| to_spirv(file.as_str())).chain([glsl.iter().map(String::as_str).collect()])
    {
        let output = Command::new("glslangValidator")
            .current_dir(folder.path())
            .args(arguments)
            .output()
            .expect("the tests need glslang");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
}

fn alone(id: &str, text: &str) -> (String, Vec<Tuned>) {
    (id.replace(|c: char| !c.is_ascii_alphanumeric(), "_"), vec![tuned(&Entry::new(id, Source::new(text)))])
}

#[test]
fn every_built_in_technique_and_starter_compiles_alone() {
    let files = catalogue::files().filter(|(path, _)| path.ends_with(".wgsl"));
    assert_compile(files.map(|(path, text)| alone(path.trim_end_matches(".wgsl"), text)));
}

#[test]
fn all_of_them_compile_together_and_so_does_none() {
    let all = catalogue::techniques().into_iter().flat_map(|(id, text)| alone(id, text).1).collect();
    let starters = Hook::ALL.into_iter().flat_map(|hook| alone(hook.name(), catalogue::starter(hook)).1).collect();
    assert_compile([("all".to_owned(), all), ("starters".to_owned(), starters), ("none".to_owned(), Vec::new())]);
}

#[test]
fn every_function_of_the_prelude_can_be_exported() {
    let reference = assist::prelude_reference();
    let signatures: Vec<_> =
        reference.lines().filter_map(|line| line.strip_prefix("| `")?.split_once('`')?.0.split_once('(')).collect();
    assert!(signatures.len() > 30, "{}", signatures.len());
    let calls: String = signatures
        .iter()
        .map(|(name, rest)| {
            let types = rest.split(')').next().unwrap().split(", ").filter_map(|argument| argument.split(": ").nth(1));
            let arguments: Vec<String> = types
                .map(|ty| if ty.starts_with("texture") { "image".to_owned() } else { format!("{ty}()") })
                .collect();
            format!("_ = {name}({});\n", arguments.join(", "))
        })
        .collect();
    assert_compile([alone(
        "prelude",
        &format!("//! @texture(image, white)\nfn screen(x: Pixel) -> vec3f {{\n{calls}return x.color; }}"),
    )]);
}

#[test]
fn names_and_text_that_could_break_the_code_do_not() {
    let hostile = "//! */ #error \"title\" \\\n//! summary /* \\\n//! @texture(texture, white) */ #error \\
        struct Params {\n/// @enum(a\"b, */ c) @unit(*/)\nfloat: u32, gl_x: f32 }
        struct Look { int: f32 }\nconst look = 1.0;\nfn main() -> f32 { return look; }\nfn luminance(c: vec3f) -> f32 { return c.r; }
        fn shade(c: vec3f, s: Surface, p: Params) -> vec3f { return shadow_color_for(c) * luminance(c) * Look(main()).int * p.gl_x * sample(texture, s.uv).r; }";
    let twins = ["2 é*/", "float", "look", "look", "gl"].into_iter().flat_map(|id| alone(id, hostile).1).collect();
    assert_compile([
        ("twins".to_owned(), twins),
        alone("constructs", include_str!("../fixtures/every-construct.wgsl")),
    ]);
}

#[test]
fn every_target_but_the_bare_model_says_how_to_use_its_files() {
    let mut studio = swatch("#808080");
    for target in Target::ALL.into_iter().filter(|target| *target != Target::Glb) {
        let export = export(&mut studio, target);
        let readme = text(&export, "README.md");
        let is_named = |name: &&String| *name != "README.md" && readme.contains(name.as_str());
        assert!(export.files.keys().any(|name| is_named(&name)), "{}: {readme}", target.name());
    }
}

#[test]
fn the_code_keeps_names_comments_and_tuned_values_and_only_what_it_uses() {
    let mut studio = workbench();
    studio.session.enable_only(&["brush"]).unwrap();
    studio.tune("brush", "amount=0.7");
    for (target, file) in
        [(Target::Hlsl, "workbench.hlsl"), (Target::Glsl, "workbench.frag.glsl"), (Target::Wgsl, "workbench.wgsl")]
    {
        let export = export(&mut studio, target);
        let code = text(&export, file);
        let kept = [
            "// One coat of paint.",
            " coat(",
            " pigment = ",
            "/// @range(0, 1) @default(0.7)",
            "tuned.brush.amount = 0.7; // 0 to 1",
            " triplanar(",
            "Y up",
            "top left",
            "linear light",
            "strokes: ",
        ];
        assert!(kept.iter().all(|words| code.contains(words)), "{code}");
        assert!(["simplex", "_e1", "engine_", "__", "wobble_"].iter().all(|words| !code.contains(words)), "{code}");

        let values: Value = serde_json::from_str(text(&export, "values.json")).unwrap();
        assert_eq!(values["look"]["brush"]["amount"], 0.7);
        let brush = &values["techniques"][0];
        assert_eq!((&brush["params"][1]["value"], &brush["params"][1]["range"]), (&json!(0.7), &json!([0.0, 1.0])));
        assert_eq!(
            brush["materials"]["brass"],
            json!({ "amount": 0.77, "strokes": { "file": "textures/brush_swirls.png", "is_color": false } })
        );
        assert!(
            Image::decode(&export.files["textures/brush_swirls.png"]).ok()
                == scumble_studio::geometry::generate_texture("brush_swirls")
        );
    }
    assert!(
        text(&export(&mut studio, Target::Hlsl), "workbench.hlsl")
            .contains("_brush_amount (\"Brush strokes: Amount\", Range(0, 1)) = 0.7")
    );
}

#[test]
fn what_has_no_translation_is_written_as_wgsl_with_a_notice_and_fields_as_pngs() {
    let slope =
        "//! @field(slope, size = 4)\nfn simulate(c: Cell) -> vec4f { return vec4f(4 * c.uv.x - 2, c.uv.y, 0, 0); }";
    let bits = "fn screen(x: Pixel) -> vec3f { return vec3f(f32(extractBits(held_frame(), 0u, 1u))); }";
    let export = export(&mut scene("").with("slope", slope).with("bits", bits), Target::Glsl);
    assert_eq!(
        export.notices,
        [
            "`slope` is exported as WGSL, in wgsl/slope.wgsl: its `simulate` hook has no place in a material",
            "`bits` is exported as WGSL, in wgsl/bits.wgsl: GLSL ES 3.00 has nothing like `extractBits`",
        ]
    );
    assert!(
        text(&export, "wgsl/slope.wgsl").contains("_simulate(c: Cell)")
            && text(&export, "README.md").contains("wgsl/bits.wgsl")
    );

    let field = &serde_json::from_str::<Value>(text(&export, "values.json")).unwrap()["fields"]["slope"];
    let stored = image::load_from_memory(&export.files[field["rgb"].as_str().unwrap()]).unwrap().into_rgb16();
    let read = |x, y| {
        stored.get_pixel(x, y).0.map(|level| {
            f64::from(level) / 65535.0 * field["scale"].as_f64().unwrap() + field["offset"].as_f64().unwrap()
        })
    };
    assert!(
        read(0, 3).iter().zip([-1.5, 0.875, 0.0]).all(|(found, expected)| (found - expected).abs() < 1e-4),
        "{:?}",
        read(0, 3)
    );
}

#[test]
fn code_whose_meaning_would_change_is_refused_and_not_translated() {
    let counter = "var<private> n: f32;\nfn next() -> f32 { n += 1; return n; }\nfn again() -> f32 { return next(); }";
    for (statements, culprit) in [
        ("_ = again() % 0.3;", "again() % 0.3"),
        ("_ = select(next(), 1.0, x.uv.x > 0.5);", "select(next()"),
        ("var a: array<f32, 2>; var i = 0; let q = &a[i]; i++; *q = 5;", "&a[i]"),
        ("loop { let far = n > 3; if n > 1 { continue; } continuing { n += 1; break if far; } }", "continuing {"),
    ] {
        let look = Look::new(
            &alone("risky", &format!("{counter}\nfn screen(x: Pixel) -> vec3f {{ {statements} return x.color; }}")).1,
            5,
        );
        assert!(
            [look.hlsl().unwrap_err(), look.glsl().unwrap_err()]
                .iter()
                .all(|cause| cause.to_string().contains(culprit)),
            "{culprit}"
        );
    }
}

/// FXC does not run here. Both faults were seen in it, and so were the right results from the forms asked for.
#[test]
fn code_that_fxc_would_get_wrong_is_written_in_another_way() {
    let text = "var<private> n: i32;
        fn next() -> i32 { n += 1; return n; }
        fn add(to: ptr<private, i32>, by: i32) -> i32 { *to += by; return *to; }
        fn pass_on(to: ptr<private, i32>) -> i32 { return add(to, next()); }
        fn screen(x: Pixel) -> vec3f {
            switch n { default { n = add(&n, next()); } }
            switch next() { case 2, default { n = pass_on(&n); } }
            return x.color * f32(n);
        }";
    let stack = alone("risky", text);
    let (look, squeezed) = (Look::new(&stack.1, 5), |code: &str| code.split_whitespace().collect::<String>());
    for code in [squeezed(&look.hlsl().unwrap()), squeezed(&look.glsl().unwrap()[1])] {
        assert_eq!(
            (code.matches("switch(").count(), code.matches("&0){case1:break;default:{").count()),
            (2, 2),
            "{code}"
        );
        assert!(code.contains("switch(int(next())&0)"), "{code}");
        assert!(code.contains("=add(n,scumble_step_") && code.contains("=add(to,scumble_step_"), "{code}");
    }
    assert_compile([stack]);
}

#[test]
fn a_glb_holds_the_scenes_triangles_and_colours() {
    let (floor, _) = import_model(&export(&mut swatch("#ff8000"), Target::Glb).files["scumble.glb"], &no_files)
        .unwrap()
        .parts
        .remove(0);
    assert!(floor.name == "paint" && floor.light.color.abs_diff_eq([1.0, 0.2159, 0.0].into(), 1e-3));

    let mut studio = studio_for(built_in("workbench"));
    let seen = studio.session.scene().nodes.iter().filter(|object| object.kind != scumble_studio::scene::Kind::Shadow);
    let triangles: usize = seen.flat_map(|object| &object.meshes).map(|(_, mesh)| mesh.triangles.len()).sum();
    let model = import_model(&export(&mut studio, Target::Glb).files["workbench.glb"], &no_files).unwrap();
    assert_eq!(
        (model.triangles, model.parts.len(), model.warnings.len()),
        (triangles, studio.session.scene().visible_materials().len(), 0)
    );
}
