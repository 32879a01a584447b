//! A variable of a hook, drawn over the scene.

use std::borrow::Cow;
use std::sync::Arc;

use scumble_render::{Inspection, View};
use scumble_scene::Document;
use scumble_shader::{Probe, Technique};

use crate::Session;

pub(crate) struct Probing {
    id: String,
    probe: Probe,
    /// The version that the probe was last put into, and the result if it still has that variable.
    made: Option<(Arc<Technique>, Option<Arc<Technique>>)>,
    pub has_range: bool,
}

impl Probing {
    pub fn technique(&self) -> Option<&Arc<Technique>> {
        self.made.as_ref()?.1.as_ref()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProbeState {
    pub id: String,
    pub probe: Probe,
    pub type_name: String,
    /// What `probe.part` may be.
    pub parts: Vec<String>,
    /// Why it shows nothing.
    pub problem: Option<&'static str>,
}

impl Session {
    /// Draws a variable of a technique over the scene, or with `None` the picture again.
    pub fn probe(&mut self, probe: Option<(&str, Probe)>) {
        self.probing = probe.map(|(id, probe)| Probing { id: id.to_owned(), probe, made: None, has_range: false });
        if self.probing.is_some() {
            (self.display.view, self.display.field_view) = (View::Final, None);
        }
        self.refresh_probe();
        self.touch();
    }

    /// The probe follows its variable through edits, and ends with its technique.
    pub(crate) fn refresh_probe(&mut self) {
        let document = self.history.document();
        self.probing.take_if(|probing| document.entry(&probing.id).is_err());
        let Some(probing) = &mut self.probing else { return };
        let latest = document.entry(&probing.id).ok().and_then(|entry| entry.last_good.as_ref());
        if let Some(latest) =
            latest.filter(|latest| probing.made.as_ref().is_none_or(|(made_from, _)| !Arc::ptr_eq(made_from, latest)))
        {
            probing.made = Some((latest.clone(), latest.with_probe(&probing.probe).map(Arc::new)));
        }
    }

    pub fn probe_state(&self) -> Option<ProbeState> {
        let probing = self.probing.as_ref()?;
        let probed = probing.technique().and_then(|technique| technique.probed.as_ref());
        let problem = match probed {
            None => Some("The code that is running has no such variable."),
            Some(_) if !self.document().entry(&probing.id).ok()?.is_enabled => Some("Its technique is switched off."),
            Some(_) => None,
        };
        let part = probed.map(|probed| probed.part.clone()).unwrap_or_default();
        Some(ProbeState {
            id: probing.id.clone(),
            probe: Probe { part, ..probing.probe.clone() },
            type_name: probed.map(|probed| probed.type_name()).unwrap_or_default(),
            parts: probed.map(|probed| probed.parts.clone()).unwrap_or_default(),
            problem,
        })
    }

    /// The document as the picture shows it, which may have only part of its stack on, or hold a probe.
    pub(crate) fn drawn_document(&self) -> Cow<'_, Document> {
        let mut document = Cow::Borrowed(self.document());
        if let Some(layers) = self.layers {
            let enabled = document.to_mut().stack.iter_mut().filter(|entry| entry.is_enabled);
            enabled.skip(layers).for_each(|entry| entry.is_enabled = false);
        }
        if let Some((id, probed)) = self.probing.as_ref().and_then(|probing| Some((&probing.id, probing.technique()?)))
        {
            let entries = document.to_mut().stack.iter_mut().filter(|entry| entry.id == *id);
            entries.for_each(|entry| entry.last_good = Some(probed.clone()));
        }
        document
    }

    pub fn inspect(&mut self, inspection: Inspection) {
        self.display.inspection = inspection;
        self.touch();
    }
}
