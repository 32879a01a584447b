//! The switches and sliders of the procedural animation. They change how the mascot looks, never where it goes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Squash,
    Jiggle,
    Lean,
    Tail,
    Ears,
    Pupils,
}

#[derive(Clone, Copy, Debug)]
pub struct Dial {
    pub label: &'static str,
    /// Its least, its greatest and its step.
    pub track: [f32; 3],
    pub usual: f32,
}

const fn dial(label: &'static str, track: [f32; 3], usual: f32) -> Dial {
    Dial { label, track, usual }
}

const AMOUNT: [f32; 3] = [0.0, 2.0, 0.05];
const FREQUENCY: [f32; 3] = [4.0, 40.0, 1.0];
const SHARE: [f32; 3] = [0.05, 0.95, 0.05];

impl Effect {
    pub const ALL: [Self; 6] = [Self::Squash, Self::Jiggle, Self::Lean, Self::Tail, Self::Ears, Self::Pupils];

    pub fn label(self) -> &'static str {
        ["Squash and stretch", "Jiggle", "Lean", "Tail", "Ears", "Pupils"][self as usize]
    }

    pub fn dials(self) -> [Dial; 2] {
        match self {
            Self::Squash => [dial("Jumping", AMOUNT, 1.0), dial("Running", AMOUNT, 1.0)],
            Self::Jiggle => [dial("Frequency", FREQUENCY, 20.0), dial("Damping", SHARE, 0.25)],
            Self::Lean => [dial("Degrees", [0.0, 40.0, 1.0], 14.0), dial("Frequency", FREQUENCY, 11.0)],
            Self::Tail => [dial("Stiffness", SHARE, 0.2), dial("Drag", SHARE, 0.4)],
            Self::Ears => [dial("Flop", AMOUNT, 1.0), dial("Damping", SHARE, 0.2)],
            Self::Pupils => [dial("Track", AMOUNT, 1.0), dial("Swirl", AMOUNT, 1.0)],
        }
    }
}

/// Each list is in the order of [`Effect::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    pub switches: [bool; 6],
    pub values: [[f32; 2]; 6],
}

impl Default for Animation {
    fn default() -> Self {
        Self { switches: [true; 6], values: Effect::ALL.map(|effect| effect.dials().map(|dial| dial.usual)) }
    }
}

impl Animation {
    /// Its values, if it is on.
    pub(crate) fn of(&self, effect: Effect) -> Option<[f32; 2]> {
        let (dials, values) = (effect.dials(), self.values[effect as usize]);
        let within = |index: usize| values[index].max(dials[index].track[0]).min(dials[index].track[1]);
        self.switches[effect as usize].then(|| [within(0), within(1)])
    }
}
