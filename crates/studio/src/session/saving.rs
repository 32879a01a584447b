//! The project as files or as a link.

use scumble_scene::{
    Command, Document, Files, PackageError, Stroke, Viewpoint, fragment_of, has_extension, save_project,
};

use crate::{Result, Session, catalogue};

/// Chat programs and mail mangle longer links, though browsers take them.
pub const LONGEST_LINK: usize = 8000;

#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    /// There is none if the project cannot be made to fit.
    pub link: Option<String>,
    /// What did not fit, such as "the model".
    pub left_out: Vec<&'static str>,
}

impl Session {
    /// The document that opens as this is shown: at its viewpoint, and at a time that is in its held frame.
    pub fn document_on_show(&self) -> Document {
        let time = (self.clock.seconds * 1e4 - 1e-3).ceil() / 1e4 + 0.0;
        Document { opens_at: self.view.viewpoint(), time, ..self.document().clone() }
    }

    /// The project's files, as they would be in its folder.
    pub fn save(&self) -> Result<Files> {
        Ok(save_project(&self.document_on_show())?)
    }

    /// A link to the project on a page. Models, then painting and then placed assets are left out if they do not fit.
    pub fn share_link(&self, page: &str) -> Result<Shared> {
        let mut document = self.document_on_show();
        let mut left_out = Vec::new();
        let bases: Vec<&str> = catalogue::files().map(|(_, text)| text).collect();
        loop {
            let files = save_project(&document)?;
            match fragment_of(&files, &bases).map(|fragment| format!("{page}#{fragment}")) {
                Ok(link) if link.len() <= LONGEST_LINK => return Ok(Shared { link: Some(link), left_out }),
                Ok(_) | Err(PackageError::LinkTooLarge) => {}
                Err(other) => return Err(other.into()),
            }
            if document.tab_model.is_some() {
                if document.shown_model().is_some() {
                    document.opens_at =
                        Viewpoint { camera: document.scenery.camera, held: document.scenery.held, ..document.opens_at };
                }
                Command::SetTabModel(None).apply(&mut document)?;
                left_out.push("the model");
            } else if !document.props.is_empty() {
                document.props.clear();
                document.opens_at.held.take_if(|held| held.node >= document.scenery.scene.nodes.len());
                left_out.push("the props");
            } else if let Some(set) = document.set.without_models() {
                Command::Arrange(set).apply(&mut document)?;
                left_out.push("the imported assets");
            } else if document.strokes != self.opening.strokes {
                let paints = document.strokes.newest().any(Stroke::paints);
                left_out.push(if paints { "the painting" } else { "the latest ripples" });
                document.strokes = self.opening.strokes.clone();
            } else if let Some(placed) = document.set.placed.filtered(|it| self.opening.set.placed.contains(it)) {
                document.set.placed = placed;
                left_out.push("the placed assets");
            } else {
                let is_built = document.set.differs_from(&self.opening.set).next().is_some();
                let written = if is_built { "the code and the polygons" } else { "the code" };
                let is_all_text = files.keys().all(|name| has_extension(name, &["toml", "wgsl"]));
                return Ok(Shared { link: None, left_out: vec![if is_all_text { written } else { "the images" }] });
            }
        }
    }
}
