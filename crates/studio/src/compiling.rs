//! Keeps the pipelines up with the stack, and says what is wrong with a technique.

use scumble_render::GpuError;
use scumble_shader::{Diagnostic, Program, Role, link, nearest};

use crate::{Build, Built, Studio};

impl Studio {
    /// Starts compiling, if the stack has changed. Hand the result to [`Studio::finish_build`].
    pub fn begin_build(&mut self) -> Option<Build> {
        let own = self.with_frame(self.on_show(), |studio, frame| studio.builds.begin(frame, &mut studio.renderer));
        own.or_else(|| {
            self.with_frame(self.compared()?, |studio, frame| {
                let other = studio.comparison.as_mut()?;
                other.builds.begin(frame, &mut other.renderer)
            })
        })
    }

    pub fn finish_build(&mut self, built: Built) -> Result<(), GpuError> {
        self.drawn = None;
        match &mut self.comparison {
            _ if self.builds.began(&built) => self.builds.finish(built, &mut self.renderer),
            Some(other) if other.builds.began(&built) => other.builds.finish(built, &mut other.renderer),
            _ => Ok(()),
        }
    }

    /// Compiles until the pipelines match the document, builds its rooms and loads its areas.
    pub async fn build(&mut self) -> Result<(), GpuError> {
        self.finish_rooms();
        self.finish_areas();
        while let Some(build) = self.begin_build() {
            self.finish_build(build.wait().await)?;
        }
        Ok(())
    }

    pub fn is_built(&self) -> bool {
        let is_other_built = self
            .comparison
            .as_ref()
            .zip(self.compared())
            .is_none_or(|(other, document)| other.builds.is_settled(&document));
        let has_rooms = self.room_progress().is_none() && !self.motion.is_walking() && !self.document().is_streaming();
        has_rooms && self.unchecked().is_none() && self.builds.is_settled(&self.on_show()) && is_other_built
    }

    /// What is wrong with the present text of a technique in the stack.
    pub fn diagnostic(&self, id: &str) -> Option<&Diagnostic> {
        self.builds.diagnostic(self.document().entry(id).ok()?)
    }

    /// What is doubtful in the present text of a technique, or has been cut short.
    pub fn warnings(&self, id: &str) -> Vec<Diagnostic> {
        let entry = self.document().entry(id).ok();
        let technique = entry.and_then(|entry| self.builds.trials.outcome_for(entry).or(entry.source.technique()));
        let Some(technique) = technique else { return Vec::new() };
        // Reading a field that nothing makes is allowed, but not if it is nearly the name of one.
        let misspelt = technique.header.fields_read().iter().filter_map(|(name, span)| {
            let meant =
                nearest(name, self.field_specs().map(|field| field.name.as_str())).filter(|meant| meant != name)?;
            Some(Diagnostic::new(span.clone(), format!("nothing makes a field `{name}`: did you mean `{meant}`?")))
        });
        technique
            .warnings()
            .into_iter()
            .chain(entry.into_iter().flat_map(|entry| self.spent_loops_of(entry)))
            .chain(misspelt)
            .collect()
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        self.renderer.pipelines().into_iter().flat_map(|pipelines| pipelines.programs())
    }

    /// The whole WGSL that the GPU runs a technique in. One that is not running is linked alone.
    pub fn linked_source(&self, id: &str) -> String {
        let holds_it = |program: &&Program| match program.role {
            Role::Cast | Role::Depth | Role::Cull | Role::Trial => false,
            Role::Draw => program.members[0].id == id,
            _ => program.members.iter().any(|member| member.id == id),
        };
        let alone = || {
            let linked = link(&[(id.to_owned(), self.document().entry(id).ok()?.last_good.clone()?)], false).ok()?;
            linked.programs().find(holds_it).map(|program| program.source().to_owned())
        };
        let running = self.programs().find(holds_it).map(|program| program.source().to_owned());
        running.or_else(alone).unwrap_or_else(|| "// There is nothing to link until the error is mended.\n".to_owned())
    }
}
