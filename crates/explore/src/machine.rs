//! A hierarchical state machine, after the one in Trouble on Beryl Isle by VGDev.

use std::fmt::Debug;

pub trait State: Copy + Eq + Debug + 'static {
    type Actor;
    /// Each state that is not a leaf, with its children. The root is first.
    const TREE: &'static [(Self, &'static [Self])];

    /// The leaf to go to, if this state or any below it should be left.
    fn transition(self, actor: &Self::Actor, machine: &Machine<Self>) -> Option<Self>;
    fn enter(self, actor: &mut Self::Actor);
    /// What it does on each tick.
    fn act(self, actor: &mut Self::Actor);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Machine<S> {
    pub leaf: S,
    /// The ticks since the last transition.
    pub age: u32,
}

/// A state and those below it, for a diagram.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub name: String,
    pub is_active: bool,
    pub children: Vec<Chart>,
}

impl<S: State> Machine<S> {
    pub fn new(leaf: S) -> Self {
        Self { leaf, age: 0 }
    }

    /// The active states, from the root to the leaf.
    pub fn branch(&self) -> Vec<S> {
        let parent = |state: &S| S::TREE.iter().find(|(_, children)| children.contains(state)).map(|row| row.0);
        let mut branch: Vec<S> = std::iter::successors(Some(self.leaf), parent).collect();
        branch.reverse();
        branch
    }

    pub fn is_in(&self, state: S) -> bool {
        self.branch().contains(&state)
    }

    /// States are asked from the root down, and the first transition wins. So an ancestor overrules all below it.
    pub fn tick(&mut self, actor: &mut S::Actor) {
        let before = self.branch();
        self.age = self.age.saturating_add(1);
        if let Some(leaf) = before.iter().find_map(|state| state.transition(actor, self)) {
            *self = Self::new(leaf);
            self.branch().into_iter().filter(|state| !before.contains(state)).for_each(|state| state.enter(actor));
        }
        self.branch().into_iter().for_each(|state| state.act(actor));
    }

    pub fn chart(&self) -> Chart {
        self.chart_of(S::TREE[0].0)
    }

    fn chart_of(&self, state: S) -> Chart {
        let children = S::TREE.iter().filter(|(parent, _)| *parent == state).flat_map(|(_, children)| *children);
        let children = children.map(|child| self.chart_of(*child));
        Chart { name: format!("{state:?}"), is_active: self.is_in(state), children: children.collect() }
    }
}
