//! `scumble serve`. It serves the page that is built into this binary, and from the disk only lessons.

mod site;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::lessons;

/// Containers and virtual machines add networks of their own, whose names start like this.
const VIRTUAL_NETWORKS: [&str; 11] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "vEthernet", "tun", "utun", "tailscale", "wg"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  scumble serve
  scumble serve --host --lessons my-lessons")]
pub struct Options {
    /// Let others on the network in, at one of this machine's addresses [default: all of them]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0", value_parser = parse_host)]
    host: Option<IpAddr>,
    /// 0 takes any that is free
    #[arg(long, default_value = "8080")]
    port: u16,
    /// Serve your own lessons too: a lesson's folder, a folder of them, or a zip. A reload shows each change
    #[arg(long, value_name = "DIR")]
    lessons: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<String> {
    lessons::read(&lessons::with_own(options.lessons.as_deref())?)?;
    let site = site::router(options.lessons)?;
    let wanted = SocketAddr::new(options.host.unwrap_or(Ipv4Addr::LOCALHOST.into()), options.port);
    let advice = || format!("cannot listen on {wanted}. Try another --port or --host");
    let listener = TcpListener::bind(wanted).with_context(advice)?;
    say!("{}", directions(listener.local_addr()?, options.host.is_some())?.trim_end());
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, site).await?;
        Ok(String::new())
    })
}

fn directions(bound: SocketAddr, is_for_others: bool) -> Result<String> {
    let url = |address: IpAddr| format!("http://{}/", SocketAddr::new(address, bound.port()));
    if !is_for_others {
        let here = url(bound.ip());
        return Ok(format!("Scumble is at {here}\nOnly this machine can open it. To let a class in, add --host.\n"));
    }
    let addresses = if bound.ip().is_unspecified() { own_addresses() } else { vec![bound.ip()] };
    let Some((&first, others)) = addresses.split_first() else {
        let here = url(Ipv4Addr::LOCALHOST.into());
        return Ok(format!("Scumble is at {here}\nThis machine is on no network, so nobody else can open it yet.\n"));
    };
    // The colours are given, because a code that is light on dark does not scan on every phone.
    let code = QrCode::new(url(first))?.render::<Dense1x2>().build();
    let code: String = code.lines().map(|line| format!("\x1b[30;107m{line}\x1b[0m\n")).collect();
    let others: String =
        others.iter().map(|&address| format!("On another of its networks, it is at {}\n", url(address))).collect();
    Ok(format!("Scumble is at {}\n{code}{others}", url(first)))
}

/// The likeliest to be the room's network first.
fn own_addresses() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
    let is_virtual = |name: &str| VIRTUAL_NETWORKS.iter().any(|prefix| name.starts_with(prefix));
    interfaces.sort_by_key(|interface| (is_virtual(&interface.name), interface.is_link_local()));
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

fn parse_host(text: &str) -> Result<IpAddr, &'static str> {
    let address = if text == "localhost" { "127.0.0.1" } else { text };
    address.parse().map_err(|_| "expected one of this machine's addresses, as in 192.168.1.20, or nothing for all")
}
