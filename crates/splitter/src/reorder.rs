//! Puts a wasm's functions in an order that compresses well, and drops their names.
//!
//! Generic code leaves many near copies of a function, but gzip looks back only 32 KiB, and wasm-bindgen sorts by size.

use std::collections::{HashMap, VecDeque};

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// A run of bytes that more functions than this have says nothing about which are alike.
const MOST_SHARERS: usize = 500;
/// The next function is the one most like the last so many bytes.
const RECENT_BYTES: usize = 12_000;

pub fn for_compression(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                imported +=
                    imports.into_imports().flatten().filter(|import| matches!(import.ty, TypeRef::Func(_))).count()
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = alike_together(&bodies);
    let mut new_indices = Vec::from_iter(0..(imported + order.len()) as u32);
    order.iter().enumerate().for_each(|(place, old)| new_indices[imported + old] = (imported + place) as u32);
    let mut module = Module::new();
    Reordering { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Half of its runs of six bytes, chosen by their content so that two functions choose alike.
fn runs_in(body: &[u8]) -> Vec<u64> {
    let runs = body.windows(6).map(|run| run.iter().fold(0_u64, |bits, byte| bits << 8 | u64::from(*byte)));
    let mut runs: Vec<u64> = runs.filter(|run| run.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 0).collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}

fn alike_together(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<Vec<u64>> = bodies.iter().map(|body| runs_in(body)).collect();
    // For each run, the functions that have it, and how many of the recent ones do.
    let mut sharers: HashMap<u64, (Vec<usize>, i32)> = HashMap::new();
    runs.iter()
        .enumerate()
        .for_each(|(index, own)| own.iter().for_each(|run| sharers.entry(*run).or_default().0.push(index)));
    sharers.retain(|_, (functions, _)| functions.len() <= MOST_SHARERS);
    let mut count = |function: usize, change: i32, shared: &mut [i32]| {
        for run in &runs[function] {
            let Some((functions, recent)) = sharers.get_mut(run) else { continue };
            let was_recent = i32::from(*recent > 0);
            *recent += change;
            functions.iter().for_each(|other| shared[*other] += i32::from(*recent > 0) - was_recent);
        }
    };
    let (mut left, mut shared) = (Vec::from_iter(0..bodies.len()), vec![0; bodies.len()]);
    let (mut order, mut recent, mut recent_bytes) = (Vec::new(), VecDeque::new(), 0);
    while let Some(best) =
        (0..left.len()).max_by_key(|at| (shared[left[*at]] << 14) / (runs[left[*at]].len() as i32 + 8))
    {
        let next = left.remove(best);
        count(next, 1, &mut shared);
        order.push(next);
        recent_bytes += bodies[next].len();
        while let Some(old) = recent.pop_front_if(|_| recent_bytes > RECENT_BYTES) {
            count(old, -1, &mut shared);
            recent_bytes -= bodies[old].len();
        }
        recent.push_back(next);
    }
    order
}

struct Reordering {
    /// Of the functions that have bodies.
    order: Vec<usize>,
    new_indices: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        self.order.iter().for_each(|old| _ = functions.function(types[*old]));
        Ok(())
    }

    /// The names of functions are a fifth of a part.
    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }

    fn parse_code_section(&mut self, code: &mut CodeSection, section: CodeSectionReader) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        self.order.clone().into_iter().try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }
}
