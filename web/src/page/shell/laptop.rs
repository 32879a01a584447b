//! The "check my laptop" page. It tries each thing that a workshop needs, and says what to do about any that fails.

use glam::UVec2;
use leptos::prelude::*;
use scumble_studio::{Error, Gpu, Project, Session, Studio, catalogue};

use crate::page::browser::canvas::{Backend, Canvas, while_polling};
use crate::page::browser::{address, glue, remove_splash};
use crate::page::course::library;
use crate::page::parts::{Work, parts};
use crate::page::tasks::checker;
use crate::page::widgets;

const SIZE: UVec2 = UVec2::new(480, 360);
/// The held clock asks for a frame this often, in milliseconds.
const FRAME_TIME: f64 = 200.0;
/// An edit that takes longer than this many milliseconds feels stuck.
const EDIT_TIME: f64 = 2000.0;
/// Linear 0.5, which every back end must show as 188.
const GREY: &str = "fn screen(pixel: Pixel) -> vec3f { return vec3f(0.5); }";
const SOFTWARE_NAMES: [&str; 4] = ["swiftshader", "llvmpipe", "basic render", "software"];
const ACCELERATION: &str =
    "Switch on hardware acceleration in the browser's settings, or try a recent Chrome, Edge or Firefox.";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Good,
    Limited,
    Bad,
}

#[derive(Clone, Copy, Default)]
struct Report {
    findings: RwSignal<Vec<(Grade, &'static str, String)>>,
    picture: RwSignal<Option<String>>,
    is_done: RwSignal<bool>,
}

parts! { panels::laptop_check: fn() -> Work<'static, ()> = || Box::pin(check()); }

async fn check() {
    let report = Report::default();
    remove_splash();
    document().set_title("Check my laptop – Scumble");
    mount_to_body(move || report.view());
    report.try_storage().await;
    match Canvas::open(address::query("backend").as_deref().and_then(Backend::named)).await {
        Ok(canvas) => report.try_graphics(&canvas).await,
        Err(_) => {
            report.add(Grade::Bad, "Graphics", format!("This browser offers neither WebGPU nor WebGL2. {ACCELERATION}"))
        }
    }
    report.is_done.set(true);
}

impl Report {
    fn add(self, grade: Grade, topic: &'static str, words: impl Into<String>) {
        self.findings.update(|findings| findings.push((grade, topic, words.into())));
    }

    async fn try_storage(self) {
        let width = window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default();
        let (grade, words) = match width >= 1100.0 {
            true => (Grade::Good, "There is room for a lesson, the picture and the code side by side."),
            false => (Grade::Limited, "It is narrow, so you will have to scroll. Make it wider, or zoom out."),
        };
        self.add(grade, "Window", words);
        let can_save = glue::list_drafts().await.is_ok() && glue::write_note("localStorage", "checked", "");
        let (grade, words) = match can_save {
            true => (Grade::Good, "Your work is kept in this browser, unless this is a private window."),
            false => (Grade::Limited, "This browser blocks storage. Hand your work in before you close the tab."),
        };
        self.add(grade, "Saving", words);
        let library = library::load().await;
        match library.problems.is_empty() {
            true => self.add(Grade::Good, "Lessons", format!("All {} have loaded.", library.lessons.len())),
            false => self.add(Grade::Bad, "Lessons", library.problems.join(" ")),
        }
    }

    async fn try_graphics(self, Canvas { gpu, backend, .. }: &Canvas) {
        let adapter = gpu.adapter.get_info();
        let is_software = adapter.device_type == wgpu::DeviceType::Cpu
            || SOFTWARE_NAMES.iter().any(|name| adapter.name.to_lowercase().contains(name));
        let explained = backend.explained();
        let (grade, words) = match is_software {
            true => (Grade::Limited, format!("{explained} It is not using a graphics card. {ACCELERATION}")),
            false => (Grade::Good, explained.to_owned()),
        };
        self.add(grade, "Graphics", words);
        if !gpu.has_float_targets() {
            let words = "This browser cannot draw to float textures, so ripples will not move.";
            self.add(Grade::Limited, "Ripples", words);
        }
        if let Err(cause) = while_polling(gpu.clone(), self.try_drawing(gpu)).await {
            self.add(Grade::Bad, "Picture", format!("It could not be drawn: {cause}. Try another browser."));
        }
    }

    async fn try_drawing(self, gpu: &Gpu) -> Result<(), Error> {
        let mut studio = Studio::new(gpu, Session::new(Project::built_in(catalogue::DEFAULT_SCENE)?));
        let mut exposure = studio.expose(SIZE).await?;
        self.picture.set(Some(exposure.finish(&mut studio).await?.data_url()));
        let mut quickest = f64::MAX;
        for _ in 0..2 {
            let began = js_sys::Date::now();
            studio.session.clock.step(studio.session.document().rate);
            exposure.finish(&mut studio).await?;
            quickest = quickest.min(js_sys::Date::now() - began);
        }
        let timing = format!("This picture takes {quickest:.0} ms to draw and read back.");
        let (grade, words) = match quickest < FRAME_TIME {
            true => (Grade::Good, timing),
            false => (Grade::Limited, format!("{timing} Press Space to pause it while you type. Checks still work.")),
        };
        self.add(grade, "Speed", words);
        self.try_editing(&mut studio).await
    }

    /// A surface hook has the whole stack compiled again, and the time in it defeats the driver's cache.
    async fn try_editing(self, studio: &mut Studio) -> Result<(), Error> {
        let began = js_sys::Date::now();
        let unique = 1e6 + began % 1e6;
        let hook = format!("fn surface(s: Surface) -> Surface {{ var out = s; out.gloss = {unique}; return out; }}");
        let source = checker::check(&format!("{hook}\n{GREY}")).await;
        source.checked.as_ref().map_err(|found| Error::BadValue(found.message.clone()))?;
        studio.session.open_technique("grey", source)?;
        let color = studio.capture(UVec2::splat(8)).await?.pixel(4, 4);
        let taken = js_sys::Date::now() - began;
        let timing = format!("A new shader compiles in {taken:.0} ms, and gives the right colour.");
        let (grade, words) = match color {
            [188, 188, 188, _] if taken < EDIT_TIME => (Grade::Good, timing),
            [188, 188, 188, _] => (Grade::Limited, format!("{timing} Edits show sooner with fewer techniques on.")),
            _ => (Grade::Bad, "A test shader gave the wrong colour. Try another browser.".to_owned()),
        };
        self.add(grade, "Editing", words);
        Ok(())
    }

    fn view(self) -> impl IntoView {
        let worst = move || self.findings.read().iter().map(|(grade, ..)| *grade).max().filter(|_| self.is_done.get());
        let headline = move || match worst() {
            None => "Checking this laptop…",
            Some(Grade::Good) => "This laptop is ready",
            Some(Grade::Limited) => "This laptop will work, with limits",
            Some(Grade::Bad) => "This laptop is not ready",
        };
        let row = |(grade, topic, words): (Grade, &'static str, String)| {
            let class = ["good", "limited", "bad"][grade as usize];
            view! { <li class=class><strong>{topic}<span class="unseen">": " {class} ". "</span></strong><p>{widgets::with_code(&words)}</p></li> }
        };
        view! {
            <main class="laptop" aria-busy=move || (!self.is_done.get()).to_string()>
                <h1 aria-live="polite">{headline}</h1>
                <ul>{move || self.findings.get().into_iter().map(row).collect_view()}</ul>
                <div class="proof">{move || self.picture.get().map(|source| view! { <img src=source alt="The Workbench, as this laptop draws it" /> })}</div>
                <a class="primary" href=address::of_page()>"Open Scumble"</a>
            </main>
        }
    }
}
