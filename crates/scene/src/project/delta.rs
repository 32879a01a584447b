//! A file as its differences from another: runs of new bytes and runs copied from the old, in turn.
//!
//! Links depend on this encoding, so it never changes. Numbers are LEB128.

use std::collections::HashMap;

/// A shorter match costs more to name than to spell out.
const SHORTEST_COPY: usize = 10;
/// How many places in the old file are tried for each match.
const MOST_TRIES: usize = 32;

pub fn push_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let length = bytes.iter().take(4).position(|byte| *byte < 0x80)? + 1;
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
}

pub fn push_run(bytes: &mut Vec<u8>, run: &[u8]) {
    push_number(bytes, run.len());
    bytes.extend_from_slice(run);
}

pub fn take_run<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(bytes)?;
    bytes.split_off(..length)
}

/// Each step is a run of new bytes, then the length of a copy and its start. A length of 0 ends it.
pub fn encode(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut places: HashMap<&[u8], Vec<usize>> = HashMap::new();
    old.windows(SHORTEST_COPY).enumerate().for_each(|(start, window)| places.entry(window).or_default().push(start));
    let (mut delta, mut written, mut at) = (Vec::new(), 0, 0);
    while at + SHORTEST_COPY <= new.len() {
        let length_from =
            |start: &usize| (old[*start..].iter().zip(&new[at..]).take_while(|(a, b)| a == b).count(), *start);
        let tries = places.get(&new[at..at + SHORTEST_COPY]).into_iter().flatten().take(MOST_TRIES);
        let Some((length, start)) = tries.map(length_from).max() else {
            at += 1;
            continue;
        };
        push_run(&mut delta, &new[written..at]);
        [length, start].into_iter().for_each(|number| push_number(&mut delta, number));
        at += length;
        written = at;
    }
    push_run(&mut delta, &new[written..]);
    push_number(&mut delta, 0);
    delta
}

/// Reads one delta from the front of `bytes`. It stops as soon as the result is longer than `limit`.
pub fn decode(old: &[u8], bytes: &mut &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut new = Vec::new();
    loop {
        new.extend_from_slice(take_run(bytes)?);
        let length = take_number(bytes)?;
        if length == 0 || new.len() > limit {
            return Some(new);
        }
        new.extend_from_slice(old.get(take_number(bytes)?..)?.get(..length)?);
    }
}
