//! `scumble view`: a window on a project that is being edited elsewhere.

mod input;
mod reload;
mod screen;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::source::{self, Opened};
use crate::stack::{self, parse_size};
use input::Input;
use reload::{Saved, Watched};
use screen::Screen;

const FRAME: Duration = Duration::from_micros(16_667);
/// A longer gap would make simulations start again.
const LONGEST_GAP: f64 = 2.0;

#[derive(clap::Args)]
#[command(after_help = "In the window:
  Drag                  uses the tool that the title names
  Right-drag            orbits
  Middle or Shift-drag  pans
  Scroll                zooms
  Tab                   changes tool
  [  ]  E               make the brush smaller, larger, or an eraser
  B  N                  in Build, change between assets and polygons, and choose a style for a new polygon
  W A S D               in Explore, walk
  Space                 pauses, or in Explore jumps
  Home                  resets the camera and the sun
  Ctrl+Z  Ctrl+Y        undo and redo
  Ctrl+S                writes the camera, the sun, the strokes and what was built to the project

Examples:
  scumble new grove my-grove && scumble view my-grove
  scumble view workbench --model fox.glb --add ink.wgsl")]
pub struct Options {
    /// The window's width and height
    #[arg(long, value_name = "WxH", default_value = "1100x800", value_parser = parse_size)]
    size: [u32; 2],
    /// Start with time stopped
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    stack: stack::Options,
}

pub fn run(options: &Options) -> Result<String> {
    let opened = source::open(&options.stack.source)?;
    let event_loop = EventLoop::with_user_event().build().ok().context("cannot open a window: there is no display")?;
    let proxy = event_loop.create_proxy();
    let _watcher = reload::watch(&options.stack, move |saved| _ = proxy.send_event(saved))?;
    let mut viewer = Viewer { options, opened: Some(opened), running: None, failure: None };
    event_loop.run_app(&mut viewer)?;
    viewer.failure.map_or(Ok(String::new()), Err)
}

struct Viewer<'a> {
    options: &'a Options,
    /// The project, until there is a window to show it in.
    opened: Option<Opened>,
    running: Option<Running<'a>>,
    failure: Option<anyhow::Error>,
}

struct Running<'a> {
    watched: Watched<'a>,
    screen: Screen,
    input: Input,
    last_tick: Instant,
}

impl<'a> Viewer<'a> {
    fn start(&self, event_loop: &ActiveEventLoop, opened: Opened) -> Result<Running<'a>> {
        let screen = Screen::open(event_loop, self.options.size)?;
        let mut watched = Watched::new(&self.options.stack, opened, &screen.gpu)?;
        watched.studio().session.clock.is_paused = self.options.paused;
        Ok(Running { input: Input::new(&mut watched.studio().session), watched, screen, last_tick: Instant::now() })
    }

    /// Does something to the running window, and closes it if that fails.
    fn with(&mut self, event_loop: &ActiveEventLoop, work: impl FnOnce(&mut Running) -> Result<()>) {
        if let Some(Err(error)) = self.running.as_mut().map(work) {
            self.fail(event_loop, error);
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.running = None;
        self.failure = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<Saved> for Viewer<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(opened) = self.opened.take() else { return };
        match self.start(event_loop, opened) {
            Ok(running) => self.running = Some(running),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, saved: Saved) {
        if let Some(running) = &mut self.running {
            running.watched.note(saved);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with(event_loop, |Running { watched, screen, input, .. }| {
            match event {
                WindowEvent::CloseRequested => event_loop.exit(),
                WindowEvent::RedrawRequested => screen.draw(watched.studio())?,
                other => input.handle(&other, screen, watched).unwrap_or_else(|error| say!("error: {error:#}")),
            }
            Ok(())
        });
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with(event_loop, |Running { watched, screen, input, last_tick }| {
            let elapsed = std::mem::replace(last_tick, Instant::now()).elapsed().as_secs_f64().min(LONGEST_GAP);
            if watched.reload_if_due() {
                input.toolbox.start_over(&watched.studio().session);
            }
            let title = format!("{} - {} - Scumble", watched.title(), input.tool_name(&watched.studio().session));
            let studio = watched.studio();
            studio.session.advance(elapsed);
            input.toolbox.tick(&mut studio.session, elapsed);
            pollster::block_on(studio.build())?;
            screen.keep_up(&title, studio.is_stale());
            Ok(())
        });
        event_loop.set_control_flow(ControlFlow::wait_duration(FRAME));
    }

    /// The surface must go while the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
