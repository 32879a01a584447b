//! The name, the scenes, and ways in and out.

use leptos::prelude::*;
use scumble_studio::scene::Command;
use scumble_studio::{Session, catalogue};

use super::{draft_list, keys};
use crate::page::app::{App, NoticeKind, OWN_SCENE, Saving};
use crate::page::browser::glue;
use crate::page::drafts::{opening, share};
use crate::page::importing::files;
use crate::page::later::{Dialog, Fetch, LaterDialog};
use crate::page::widgets::{IconButton, icon};
use crate::page::{exporting, lessons};

#[component]
pub fn TopBar(app: App) -> impl IntoView {
    let key_list = Trigger::new();
    keys::listen(app, key_list);
    let scene = app.drafts.scene;
    // A project with a scene of its own gets a tab, which stays when it is left.
    let own_title = Memo::new(move |last: Option<&Option<String>>| match *scene.read() == OWN_SCENE {
        true => Some(app.title()).filter(|title| !title.is_empty()).or(Some("Project".to_owned())),
        false => last.cloned().flatten(),
    });
    let is_model_shown = Memo::new(move |_| app.read_scene(|session| session.document().shown_model().is_some()));
    let model =
        Memo::new(move |_| app.read_scene(|session| session.document().tab_model.as_ref().map(|tab| tab.name.clone())));
    let remove_model = move |_| {
        if let Some(name) = model.get_untracked() {
            app.act(|session| session.apply(Command::SetTabModel(None)));
            app.say(NoticeKind::Undoable, format!("Removed {name}."));
        }
    };
    let open_picked = move |_| {
        if let Some(picker) = app.file_input.get_untracked() {
            files::open(app, js_sys::Promise::resolve(&glue::take_files(&picker)), files::Aim::Show);
        }
    };
    let scene_tab = move |(id, title): (&'static str, String)| {
        let is_current = move || (scene.get() == id && !is_model_shown.get()).to_string();
        let name = title.clone();
        let choose = move |_| match scene.get_untracked() == id {
            true => {
                opening::stay(app);
                is_model_shown.get_untracked().then(|| app.act_once(|session| session.show_tab_model(false)));
            }
            false => opening::switch_scene(app, id, name.clone()),
        };
        // The scene on show goes by the name that its project has been given.
        let shown = move || {
            let own = app.title();
            if *scene.read() == id && !own.is_empty() { own } else { title.clone() }
        };
        view! { <button class="tab" aria-current=is_current on:click=choose>{shown}</button> }
    };
    let model_tab = move |name: String| {
        view! {
            <span class="tab model" aria-current=move || is_model_shown.get().to_string()>
                <button class="name" on:click=move |_| _ = app.act_once(|session| session.show_tab_model(true))>{name}</button>
                <IconButton path=icon::PLUS label="Add it to the scene" on_press=move |_| app.keep_model() />
                <IconButton path=icon::CLOSE label="Remove the model" on_press=remove_model />
            </span>
        }
    };
    let cannot_undo = Memo::new(move |_| !app.read(Session::can_undo));
    let cannot_redo = Memo::new(move |_| !app.read(Session::can_redo));
    let state = move || match app.drafts.state.get() {
        Saving::Nothing => ("nothing", ""),
        Saving::Behind => ("behind", "Saved"),
        Saving::Saved => ("saved", "Saved"),
        Saving::Failed(_) => ("failed", "Not saved"),
    };
    let dialog_button = move |name: &'static str, dialog: Fetch<Dialog>| {
        let asked = Trigger::new();
        view! { <button on:click=move |_| asked.notify()>{name}</button> <LaterDialog app asked dialog /> }
    };
    view! {
        <header class="top-bar">
            <h1>"Scumble"</h1>
            <nav aria-label="Scenes">
                {catalogue::scene_tabs().into_iter().map(scene_tab).collect_view()}
                {move || own_title.get().map(|title| scene_tab((OWN_SCENE, title)))}
                {move || model.get().map(model_tab)}
                <button
                    class="tab lessons-tab"
                    aria-current=move || app.place.read().is_some().to_string()
                    on:click=move |_| app.lessons_asked_for.notify()
                >
                    "Lessons"
                </button>
            </nav>
            <IconButton path=icon::UNDO label="Undo" is_disabled=cannot_undo on_press=move |_| app.undo() />
            <IconButton path=icon::REDO label="Redo" is_disabled=cannot_redo on_press=move |_| app.redo() />
            <span class="saving" data-state=move || state().0>{move || state().1}</span>
            {dialog_button("Drafts", draft_list::dialog.into())}
            {dialog_button("Share", share::dialog.into())}
            {dialog_button("Export", exporting::export_dialog.into())}
            <IconButton path=icon::HELP label="Shortcuts and display" on_press=move |_| key_list.notify() />
            <LaterDialog app asked=key_list dialog=keys::dialog />
            <LaterDialog app asked=app.lessons_asked_for dialog=lessons::lesson_list />
            <button
                class="primary"
                title="glTF, GLB or OBJ. Or drop files, a folder or a zip anywhere on the page"
                on:click=move |_| app.pick_files()
            >
                "Try your model"
            </button>
            // With an `accept`, an iPad greys out every file whose type it does not know.
            <input node_ref=app.file_input type="file" multiple hidden on:change=open_picked />
        </header>
    }
}
