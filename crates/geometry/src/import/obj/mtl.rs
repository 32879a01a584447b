//! Reads the MTL files that an OBJ names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use scumble_text::decode_text;

use super::{first_word, linear, number, statements, words};
use crate::import::images::Images;
use crate::import::{ReadFile, fetch};
use crate::{DeclaredImage, Image, Material, Wrap};

const MOST_FILES: usize = 256;

/// One material's statements, by their keywords in lower case.
#[derive(Default)]
struct Described {
    statements: BTreeMap<String, String>,
    /// Of its MTL file, ending in `/` unless it is empty.
    folder: String,
    /// Blender writes colours as linear light, and other programs as they look.
    is_linear: bool,
}

/// A texture's file and options.
struct Map {
    file: String,
    /// Scale and offset.
    transform: [Vec2; 2],
    wrap: Wrap,
}

pub struct Library<'a> {
    read_file: ReadFile<'a>,
    named: BTreeSet<String>,
    described: BTreeMap<String, Described>,
    pub warnings: Vec<String>,
}

impl<'a> Library<'a> {
    pub fn new(read_file: ReadFile<'a>) -> Self {
        Self { read_file, named: BTreeSet::new(), described: BTreeMap::new(), warnings: Vec::new() }
    }

    /// `names` may be one name with spaces in it, or several, whose own spaces follow backslashes.
    pub fn load(&mut self, names: &str) {
        if self.named.len() == MOST_FILES || !self.named.insert(names.to_owned()) {
            return;
        }
        let Err(whole) = self.load_file(names.trim_matches('"')) else { return };
        let guarded = names.replace("\\ ", "\0");
        let several: Vec<String> = words(&guarded).take(MOST_FILES).map(|name| name.replace('\0', " ")).collect();
        if several.iter().all(|name| name.to_lowercase().ends_with(".mtl")) {
            let problems: Vec<String> = several.iter().filter_map(|name| self.load_file(name).err()).collect();
            self.warnings.extend(problems);
        } else {
            self.warnings.push(whole);
        }
    }

    fn load_file(&mut self, name: &str) -> Result<(), String> {
        let bytes = fetch(self.read_file, name).map_err(|cause| format!("some colours are left out: {cause}"))?;
        let text = decode_text(&bytes);
        let mut current = None;
        let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let is_linear = text.starts_with("# Blender");
        for (_, keyword, rest) in statements(&text) {
            let keyword = keyword.to_lowercase();
            if keyword == "newmtl" {
                let fresh = Described { folder: folder.to_owned(), is_linear, ..Described::default() };
                current = Some(self.described.entry(rest.to_owned()).insert_entry(fresh).into_mut());
            } else if let Some(described) = &mut current {
                described.statements.insert(keyword, rest.to_owned());
            }
        }
        Ok(())
    }

    /// A material, with the scale and offset of its UVs. One that no file describes is plain.
    pub fn material(&mut self, name: &str, images: &mut Images) -> (Material, [Vec2; 2]) {
        let (mut material, mut transform) = (Material::plain(name), [Vec2::ONE, Vec2::ZERO]);
        let Some(described) = self.described.get(name) else {
            let is_surprising = name != "default" && !self.described.is_empty();
            self.warnings.extend(is_surprising.then(|| format!("no MTL file describes `{name}`, so it is white")));
            return (material, transform);
        };
        material.light.color = described.color("kd").unwrap_or(Vec3::ONE);
        if described.statements.contains_key("kd") && described.color("kd").is_none() {
            self.warnings.push(format!("the `Kd` of `{name}` is not three numbers, so it is white"));
        }
        material.emission = described.color("ke").filter(|_| described.map("map_ke").is_none()).unwrap_or_default();
        let shines = described.color("ks").is_some_and(|color| color.max_element() > 0.0);
        let sharpness = described.number("ns").filter(|_| shines).unwrap_or(0.0);
        material.gloss = (sharpness / 1000.0).clamp(0.0, 1.0).sqrt();
        // Exporters disagree on which way these run, but none means a material to be invisible.
        let opacity = described.number("d").or(described.number("tr").map(|clear| 1.0 - clear));
        material.opacity = opacity.filter(|opacity| (0.001..0.999).contains(opacity));

        let (map, holes) = (described.map("map_kd"), described.map("map_d"));
        let mut decode = |map: &Map| {
            images.get(&map.file, name, |side| Ok(Image::decode_within(&fetch(self.read_file, &map.file)?, side)?))
        };
        let (texture, mask) = (map.as_ref().and_then(&mut decode), holes.as_ref().and_then(decode));
        if let Some(map) = map.or(holes) {
            (transform, material.wrap) = (map.transform, [map.wrap; 2]);
        }
        // A texture replaces the colour, which many exporters leave black or grey.
        material.light.color = if texture.is_some() { Vec3::ONE } else { material.light.color };
        material.light.image = match (texture, mask) {
            (Some(texture), Some(mask)) if Arc::ptr_eq(&texture, &mask) => Some(texture),
            (texture, Some(mask)) => Some(Arc::new(cut_out(texture.as_deref(), &mask))),
            (texture, None) => texture,
        };
        let alphas = || material.light.image.iter().flat_map(|image| &image.pixels).map(|pixel| pixel[3]);
        let is_partly_clear = alphas().any(|alpha| alpha < 128) && alphas().any(|alpha| alpha >= 128);
        material.alpha_cutoff = if is_partly_clear { 0.5 } else { 0.0 };
        (material, transform)
    }

    /// The images that some materials use. Reading a material reports any that cannot be read.
    pub fn declared_images(&self, materials: BTreeSet<&str>) -> Vec<DeclaredImage> {
        let described = materials.into_iter().filter_map(|name| self.described.get(name));
        let maps = described.flat_map(|described| [described.map("map_kd"), described.map("map_d")]).flatten();
        let files: BTreeSet<String> = maps.map(|map| map.file).collect();
        files.iter().filter_map(|file| Image::declared_by(&fetch(self.read_file, file).ok()?).ok()).collect()
    }
}

/// A texture, or white, with a mask's alpha. If the mask has none, its grey stands in.
fn cut_out(texture: Option<&Image>, mask: &Image) -> Image {
    let &Image { width, height, .. } = texture.unwrap_or(mask);
    let scaled = |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(to) / u64::from(from)) as u32;
    let has_alpha = mask.pixels.iter().any(|pixel| pixel[3] < 255);
    Image::from_fn(width, height, |x, y| {
        let [r, g, b, _] = texture.map_or([255; 4], |texture| texture.pixel(x, y));
        let [grey, .., alpha] = mask.pixel(scaled(x, width, mask.width), scaled(y, height, mask.height));
        [r, g, b, if has_alpha { alpha } else { grey }]
    })
}

impl Described {
    fn number(&self, keyword: &str) -> Option<f32> {
        words(self.statements.get(keyword)?).find_map(number).map(|number| number as f32)
    }

    fn color(&self, keyword: &str) -> Option<Vec3> {
        let text = self.statements.get(keyword)?;
        // In `0.8,0.25,0.1` the commas part the numbers, and in `0,8 0,25 0,1` they are decimal.
        let has_separators = text.contains('.') || words(text).any(|word| word.matches(',').count() > 1);
        let text = if has_separators { text.replace(',', " ") } else { text.clone() };
        let numbers: Vec<f32> = words(&text).map_while(number).map(|number| number as f32).collect();
        let color = if numbers.len() >= 3 { Vec3::from_slice(&numbers) } else { Vec3::splat(*numbers.first()?) };
        let color = Some(color).filter(|color| color.is_finite())?;
        // A surface cannot give back more light than it gets, so these are a paint program's bytes. A lamp's can be more.
        let is_bytes = keyword != "ke" && color.max_element() > 2.0;
        let color = (color / if is_bytes { 255.0 } else { 1.0 }).clamp(Vec3::ZERO, Vec3::ONE);
        Some(if self.is_linear && !is_bytes { color } else { linear(color) })
    }

    /// Options come first, and all the rest of the line is the file's name.
    fn map(&self, keyword: &str) -> Option<Map> {
        let mut rest = self.statements.get(keyword)?.as_str();
        let mut map = Map { file: self.folder.clone(), transform: [Vec2::ONE, Vec2::ZERO], wrap: Wrap::Repeat };
        while let Some((option, after)) = first_word(rest).filter(|(word, _)| word.starts_with('-')) {
            let most = if option.len() == 2 { 3 } else { 1 + usize::from(option == "-mm") };
            let mut values = Vec::new();
            rest = after;
            while let Some((value, after)) =
                first_word(rest).filter(|(word, _)| values.is_empty() || values.len() < most && number(word).is_some())
            {
                values.push(value);
                rest = after;
            }
            let value = |at: usize, usual: f64| values.get(at).and_then(|word| number(word)).unwrap_or(usual) as f32;
            match option {
                "-s" => map.transform[0] = Vec2::new(value(0, 1.0), value(1, 1.0)),
                "-o" => map.transform[1] = Vec2::new(value(0, 0.0), value(1, 0.0)),
                "-clamp" if values == ["on"] => map.wrap = Wrap::Clamp,
                _ => {}
            }
        }
        map.file += rest.split(" # ").next()?.trim().trim_matches('"');
        Some(map)
    }
}
