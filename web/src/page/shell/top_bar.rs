//! The name, the scenes, and ways in and out.

use leptos::html::Input;
use leptos::prelude::*;
use scumble_studio::scene::Command;
use scumble_studio::{Session, catalogue};

use super::keys;
use super::later::{Later, Panel};
use crate::page::app::App;
use crate::page::app::notice::NoticeKind;
use crate::page::browser::glue;
use crate::page::drafts::open_drafts::Saving;
use crate::page::drafts::opened::OWN_SCENE;
use crate::page::drafts::opening;
use crate::page::importing::files;
use crate::page::widgets::{IconButton, icon};

#[component]
pub fn TopBar(app: App) -> impl IntoView {
    let key_list = Trigger::new();
    keys::listen(app, key_list);
    let scene = app.drafts.scene;
    let picker = NodeRef::<Input>::new();
    let pick_files = Callback::new(move |()| _ = picker.get_untracked().inspect(|picker| picker.click()));
    // A project with a scene of its own gets a tab, which stays when it is left.
    let own_title = Memo::new(move |last: Option<&Option<String>>| match *scene.read() == OWN_SCENE {
        true => Some(app.read_scene(|session| session.document().title.clone()))
            .map(|title| if title.is_empty() { "Project".to_owned() } else { title }),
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
        if let Some(picker) = picker.get_untracked() {
            files::open(app, js_sys::Promise::resolve(&glue::take_files(&picker)), files::Aim::Show);
        }
    };
    let scene_tab = move |(id, title): (&'static str, String)| {
        let is_current = move || (scene.get() == id && !is_model_shown.get()).to_string();
        let name = title.clone();
        let choose = move |_| match scene.get_untracked() == id {
            true if is_model_shown.get_untracked() => _ = app.act_once(|session| session.show_tab_model(false)),
            true => {}
            false => opening::switch_scene(app, id, name.clone()),
        };
        // The scene on show goes by the name that its project has been given.
        let shown = move || {
            let own = app.read_scene(|session| session.document().title.clone());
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
    let state = move || match app.drafts.state.get() {
        Saving::Nothing => ("nothing", ""),
        Saving::Behind => ("behind", "Saved"),
        Saving::Saved => ("saved", "Saved"),
        Saving::Failed(_) => ("failed", "Not saved"),
    };
    let [drafts, share, export] = [(); 3].map(|()| Trigger::new());
    let lessons = app.lessons_asked_for;
    let dialog = move |name: &'static str, asked: Trigger, panel: Panel| {
        view! { <button on:click=move |_| asked.notify()>{name}</button> <Later app asked panel /> }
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
            <IconButton
                path=icon::UNDO
                label="Undo"
                is_disabled=Signal::derive(move || !app.read(Session::can_undo))
                on_press=move |_| app.undo()
            />
            <IconButton
                path=icon::REDO
                label="Redo"
                is_disabled=Signal::derive(move || !app.read(Session::can_redo))
                on_press=move |_| app.redo()
            />
            <span class="saving" data-state=move || state().0>{move || state().1}</span>
            {dialog("Drafts", drafts, Panel::Drafts(drafts, pick_files))}
            {dialog("Share", share, Panel::Share(share))}
            {dialog("Export", export, Panel::Export(export))}
            <IconButton path=icon::HELP label="Shortcuts and display" on_press=move |_| key_list.notify() />
            <Later app asked=key_list panel=Panel::Keys(key_list) />
            <Later app asked=lessons panel=Panel::Lessons(lessons, pick_files) />
            <button
                class="primary"
                title="glTF, GLB or OBJ. Or drop files, a folder or a zip anywhere on the page"
                on:click=move |_| pick_files.run(())
            >
                "Try your model"
            </button>
            // With an `accept`, an iPad greys out every file whose type it does not know.
            <input node_ref=picker type="file" multiple hidden on:change=open_picked />
        </header>
    }
}
