//! Reads Wavefront OBJ.
//!
//! The `tobj` crate was rejected. It gives a face without normals those of another, refuses a file in which only
//! some vertices have colours, and fans concave faces.

mod mtl;

use std::collections::BTreeSet;

use glam::{DVec3, Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;

use super::images::Images;
use super::piece::{Facets, Piece, into_model};
use super::{ImportError, MAX_MATERIALS, MAX_TRIANGLES, Model, Progress, ReadFile, Result, damaged};
use crate::{Declared, Vertex};

/// Cutting a face into triangles takes time that grows faster than its corners.
const MOST_CORNERS: usize = 20_000;

/// The places of a position, a UV and a normal in their lists.
type Corner = (usize, Option<usize>, Option<usize>);

/// One material's faces.
#[derive(Default)]
struct Group {
    piece: Piece,
    added: FxHashMap<Corner, u32>,
}

#[derive(Default)]
struct Lists {
    /// Each with its colour.
    positions: Vec<(DVec3, Vec3)>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// How many positions ZBrush's comments have coloured.
    painted: usize,
}

/// Each line's number, its first word, and the rest.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let split = (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, first_word(line.trim())?)));
    split.map(|(number, (keyword, rest))| (number, keyword, rest))
}

/// The first word and the rest, if there is more than one word.
fn first_word(text: &str) -> Option<(&str, &str)> {
    text.split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().take_while(|word| !word.starts_with('#'))
}

/// Some programs write their locale's decimal comma, and people put commas between numbers.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.trim_end_matches(',').replace(',', ".").parse()).ok()
}

fn linear(color: Vec3) -> Vec3 {
    color.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

/// The materials that a file names, and what it will make.
pub fn plan<'a>(text: &str, read_file: ReadFile<'a>) -> Result<(mtl::Library<'a>, Declared)> {
    let starts_with_number = |rest: &str| words(rest).next().and_then(number).is_some();
    if !statements(text).any(|(_, keyword, rest)| keyword == "v" && starts_with_number(rest)) {
        return Err(ImportError::NotGltf);
    }
    let mut library = mtl::Library::new(read_file);
    let mut used = BTreeSet::from(["default"]);
    let mut triangles = 0;
    for (_, keyword, rest) in statements(text) {
        match keyword {
            "f" => triangles += words(rest).count().saturating_sub(2),
            "mtllib" => library.load(rest),
            "usemtl" => _ = used.insert(rest),
            _ => {}
        }
    }
    if triangles > MAX_TRIANGLES {
        return Err(ImportError::TooManyTriangles);
    }
    let images = library.declared_images(used);
    Ok((library, Declared { triangles, images }))
}

pub fn import(text: &str, read_file: ReadFile, side: u32, progress: Progress) -> Result<Model> {
    let (mut library, declared) = plan(text, read_file)?;
    let mut images = Images::within(&declared.images, side)?;
    let mut lists = Lists::default();
    let mut has_lines = false;
    let (mut groups, mut current) = (vec![("default", Group::default())], 0);
    for (line, keyword, rest) in statements(text) {
        let refuse = |cause: String| damaged(format!("line {line}: {cause}"));
        match keyword {
            "v" | "vt" | "vn" => lists.add(keyword, rest).map_err(refuse)?,
            "f" => groups[current].1.add_face(&lists.face(rest).map_err(refuse)?, &lists),
            "usemtl" => {
                current = groups.iter().position(|(name, _)| *name == rest).unwrap_or(groups.len());
                if current > MAX_MATERIALS {
                    return Err(ImportError::TooManyMaterials);
                }
                groups.extend((current == groups.len()).then(|| (rest, Group::default())));
            }
            "l" | "p" | "curv" | "surf" => has_lines = true,
            "#MRGB" => lists.polypaint(rest),
            _ => {}
        }
        if line % 16_384 == 0 {
            progress((rest.as_ptr().addr() - text.as_ptr().addr()) as f32 / text.len() as f32);
        }
    }

    let mut pieces = Vec::new();
    for (name, Group { mut piece, .. }) in groups.into_iter().filter(|(_, group)| !group.added.is_empty()) {
        let (material, [scale, offset]) = library.material(name, &mut images);
        // OBJ counts V from the bottom of a texture.
        piece.mesh.vertices.iter_mut().for_each(|it| it.uv = (it.uv * scale + offset) * vec2(1.0, -1.0) + Vec2::Y);
        pieces.push((material, piece));
    }
    let mut warnings = [library.warnings, images.into_warnings()].concat();
    warnings.extend(has_lines.then(|| "points, lines and curves are left out".to_owned()));
    into_model(pieces, Facets::Creased, warnings)
}

impl Lists {
    fn add(&mut self, keyword: &str, rest: &str) -> Result<(), String> {
        let too_few = || format!("expected numbers after `{keyword}`");
        let (mut numbers, mut count) = ([0.0; 6], 0);
        for (place, word) in numbers.iter_mut().zip(words(rest)) {
            // A normal that an exporter could not work out is written in many ways.
            *place = number(word).or((keyword != "v").then_some(0.0)).ok_or_else(too_few)?;
            count += 1;
        }
        let (first, second) = (DVec3::from_slice(&numbers), DVec3::from_slice(&numbers[3..]).as_vec3());
        match keyword {
            "vt" => self.uvs.push(first.truncate().as_vec2()),
            "vn" => self.normals.push(first.as_vec3().normalize_or_zero()),
            _ if count < 3 => return Err(too_few()),
            _ if count < 6 => self.positions.push((first, Vec3::ONE)),
            _ => self.positions.push((first, linear(if second.max_element() > 1.5 { second / 255.0 } else { second }))),
        }
        Ok(())
    }

    /// Eight hex digits for each vertex: a mask, then red, green and blue.
    fn polypaint(&mut self, digits: &str) {
        for (word, (_, color)) in digits.as_bytes().chunks_exact(8).zip(self.positions.iter_mut().skip(self.painted)) {
            let bits = str::from_utf8(word).ok().and_then(|word| u32::from_str_radix(word, 16).ok());
            let [_, rgb @ ..] = bits.unwrap_or(u32::MAX).to_be_bytes();
            *color = linear(Vec3::from(rgb.map(f32::from)) / 255.0);
        }
        self.painted += digits.len() / 8;
    }

    fn face(&self, rest: &str) -> Result<Vec<Corner>, String> {
        // Numbers start at 1, and negative ones count back from the latest.
        let place = |word: &str, count: usize| {
            let number = word.parse::<isize>().ok()?;
            let place = if number < 0 { count.checked_add_signed(number) } else { (number as usize).checked_sub(1) };
            place.filter(|&place| place < count)
        };
        let corner = |word: &str| {
            let mut parts = word.split('/');
            let position = parts.next().unwrap_or_default();
            let mut next = |count| place(parts.next()?, count);
            let count = self.positions.len();
            let missing = || format!("a face uses vertex {position:.20} of {count}");
            Ok((place(position, count).ok_or_else(missing)?, next(self.uvs.len()), next(self.normals.len())))
        };
        let corners = words(rest).map(corner).collect::<Result<Vec<_>, String>>()?;
        if corners.len() > MOST_CORNERS {
            return Err(format!("a face is past the limit of {MOST_CORNERS} corners"));
        }
        Ok(corners)
    }
}

impl Group {
    fn add_face(&mut self, corners: &[Corner], lists: &Lists) {
        let points: Vec<DVec3> = corners.iter().map(|corner| lists.positions[corner.0].0).collect();
        for triangle in triangulate(&points) {
            let triangle = triangle.map(|place| {
                let corner @ (position, uv, normal) = corners[place];
                *self.added.entry(corner).or_insert_with(|| {
                    let (position, color) = lists.positions[position];
                    let (normal, uv) = (normal.map(|at| lists.normals[at]), uv.map(|at| lists.uvs[at]));
                    let vertex = Vertex::new(Vec3::ZERO, normal.unwrap_or_default(), uv.unwrap_or_default());
                    self.piece.push(position, Vertex { color: color.extend(1.0).to_array(), ..vertex })
                })
            });
            self.piece.mesh.triangles.push(triangle);
        }
    }
}

/// Triangles that cover a face, which may be concave, and wind as it does.
fn triangulate(points: &[DVec3]) -> Vec<[usize; 3]> {
    let fan: Vec<[usize; 3]> = (2..points.len()).map(|last| [0, last - 1, last]).collect();
    let facing = |&[a, b, c]: &[usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]);
    let normal: DVec3 = fan.iter().map(facing).sum();
    let is_concave = fan.iter().any(|triangle| facing(triangle).dot(normal) < 0.0);
    let Some(normal) = normal.try_normalize().filter(|_| is_concave) else { return fan };
    let (across, up) = normal.any_orthonormal_pair();
    let mut order = Vec::<u32>::new();
    let flat = points.iter().map(|point| [across, up].map(|axis| (point - points[0]).dot(axis)));
    earcut::Earcut::new().earcut(flat, &[], &mut order);
    let wound = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|place| place as usize);
        if facing(&[a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    order.as_chunks().0.iter().copied().map(wound).collect()
}
