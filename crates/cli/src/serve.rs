//! `scumble serve`. It serves the page that is built into this binary, and nothing from the disk.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Result, anyhow, bail};
use include_dir::{Dir, include_dir};
use tiny_http::{Header, Method, Response, Server};

static SITE: Dir = include_dir!("$SCUMBLE_SITE_FOLDER");

pub fn run(port: u16) -> Result<String> {
    if !SITE.contains("index.html") {
        bail!(
            "this binary was built without the page. In a checkout, `cargo xtask serve` serves it, and `cargo xtask package` builds a binary that has it"
        );
    }
    let server = Server::http(SocketAddr::from((Ipv4Addr::LOCALHOST, port)))
        .map_err(|cause| anyhow!("cannot listen on port {port}: {cause}. Try another with --port"))?;
    eprintln!("Scumble is at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let file = SITE.get_file(if path.is_empty() { "index.html" } else { path });
        let response = match file.filter(|_| matches!(request.method(), Method::Get | Method::Head)) {
            Some(file) => {
                let kind = mime_guess::from_path(file.path()).first_or_octet_stream();
                let header = Header::from_bytes("Content-Type", kind.as_ref()).ok();
                Response::new(
                    200.into(),
                    header.into_iter().collect(),
                    file.contents(),
                    Some(file.contents().len()),
                    None,
                )
            }
            None => Response::new(404.into(), Vec::new(), &[][..], Some(0), None),
        };
        // A slow reader must not hold up the rest.
        std::thread::spawn(move || request.respond(response));
    }
    Ok(String::new())
}
