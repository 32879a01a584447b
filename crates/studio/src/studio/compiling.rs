//! Keeps the pipelines up with the stack, and says what is wrong with a technique.

use scumble_render::GpuError;
use scumble_shader::{Diagnostic, Program, Role, link, nearest};

use crate::{Build, Built, Studio};

impl Studio {
    /// Starts compiling, if the stack has changed. Hand the result to [`Studio::finish_build`].
    pub fn begin_build(&mut self) -> Option<Build> {
        let shot = self.plain_shot();
        self.viewport.begin_build(&self.session, &self.session.drawn_document(), shot).or_else(|| {
            let compared = self.compared()?;
            self.comparison.as_mut()?.viewport.begin_build(&self.session, &compared, shot)
        })
    }

    /// Whether the next build would only make the pipelines leaner, and so can wait.
    pub fn would_only_trim(&self) -> bool {
        let scene = self.session.builder.scene_with_figures();
        self.comparison.is_none() && self.viewport.would_only_trim(&self.session.drawn_document(), scene)
    }

    pub fn finish_build(&mut self, built: Built) -> Result<(), GpuError> {
        self.drawn = None;
        let mut viewports = self.comparison.iter_mut().map(|other| &mut other.viewport).chain([&mut self.viewport]);
        let owner = viewports.find(|viewport| viewport.builds.began(&built));
        owner.map_or(Ok(()), |viewport| viewport.builds.finish(built, &mut viewport.renderer))
    }

    /// Compiles until the pipelines match the document, builds its rooms and loads its areas.
    pub async fn build(&mut self) -> Result<(), GpuError> {
        self.session.finish_rooms();
        self.session.finish_areas();
        while let Some(build) = self.begin_build() {
            self.finish_build(build.wait().await)?;
        }
        Ok(())
    }

    pub fn is_built(&self) -> bool {
        let session = &self.session;
        let other = self.comparison.as_ref().zip(self.compared());
        session.is_whole()
            && session.unchecked().is_none()
            && self.viewport.is_built(session, &session.drawn_document())
            && other.is_none_or(|(other, document)| other.viewport.is_built(session, &document))
    }

    /// What is wrong with the present text of a technique in the stack.
    pub fn diagnostic(&self, id: &str) -> Option<&Diagnostic> {
        self.viewport.builds.diagnostic(self.session.document().entry(id).ok()?)
    }

    /// What is doubtful in the present text of a technique, or has been cut short.
    pub fn warnings(&self, id: &str) -> Vec<Diagnostic> {
        let Ok(entry) = self.session.document().entry(id) else { return Vec::new() };
        let Some(technique) = self.viewport.as_run(entry) else { return Vec::new() };
        let made = || self.session.field_specs().map(|field| field.name.as_str());
        // Reading a field that nothing makes is allowed, but not if it is nearly the name of one.
        let misspelt = technique.header.fields_read().iter().filter_map(|(name, span)| {
            let meant = nearest(name, made()).filter(|meant| meant != name)?;
            Some(Diagnostic::new(span.clone(), format!("nothing makes a field `{name}`: did you mean `{meant}`?")))
        });
        technique.warnings().into_iter().chain(self.spent_loops_of(entry)).chain(misspelt).collect()
    }

    /// The whole WGSL that the GPU runs a technique in. One that is not running is linked alone.
    pub fn linked_source(&self, id: &str) -> String {
        let holds_it = |program: &&Program| match program.role {
            Role::Shadow | Role::Depth | Role::Cull | Role::Trial => false,
            Role::Draw => program.members[0].id == id,
            Role::Color | Role::Water | Role::Screen | Role::Simulate => {
                program.members.iter().any(|member| member.id == id)
            }
        };
        let alone = || {
            let linked =
                link(&[(id.to_owned(), self.session.document().entry(id).ok()?.last_good.clone()?)], false).ok()?;
            linked.programs().find(holds_it).map(|program| program.source().to_owned())
        };
        let running = self.viewport.programs().find(holds_it).map(|program| program.source().to_owned());
        running.or_else(alone).unwrap_or_else(|| "// There is nothing to link until the error is mended.\n".to_owned())
    }
}
