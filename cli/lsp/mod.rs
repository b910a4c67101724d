//! `betza lsp`: the streams and processes round the protocol.

mod protocol;
mod worker;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};

use self::protocol::{Frame, Server, Ticket};
use self::worker::{News, Worker};
use crate::context::{Context, Outcome, Stop};

#[derive(clap::Args)]
#[command(after_help = "\
An editor starts this, and talks to it on standard input and output. It serves .betza files and \
variants.ini.")]
pub struct Args {
    /// Has no effect: many editors pass it
    #[arg(long)]
    stdio: bool,
    /// Run one check for a server
    #[arg(long, hide = true)]
    worker: bool,
}

enum Event {
    Frame(Frame),
    EndOfInput,
    Check(Ticket, News),
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    if args.worker {
        return worker::run(context);
    }
    let (sender, events) = channel();
    listen(sender.clone());
    let (mut server, mut workers) = (Server::default(), BTreeMap::new());
    while let Ok(first) = events.recv() {
        // A run of changes is checked once.
        for event in [first].into_iter().chain(events.try_iter()) {
            match event {
                Event::Frame(frame) => server.receive(frame),
                Event::EndOfInput => server.exit(),
                Event::Check(ticket, News::Report(report)) => server.report(ticket, report),
                Event::Check(ticket, News::Ended(reason)) => server.give_up(ticket, &reason),
            }
            server.outbox().try_for_each(|it| protocol::write(&it, &mut context.out))?;
            context.out.flush()?;
            if let Some(is_orderly) = server.has_exited() {
                return if is_orderly { Ok(()) } else { Err(Stop::Faulty) };
            }
        }
        let wanted = server.tickets();
        workers.retain(|ticket, _| wanted.contains(ticket));
        for ticket in wanted {
            let sender = sender.clone();
            let tell = move |news| _ = sender.send(Event::Check(ticket, news));
            workers.entry(ticket).or_insert_with(|| Worker::start(server.job(ticket), tell));
        }
    }
    Ok(())
}

fn listen(events: Sender<Event>) {
    std::thread::spawn(move || {
        let input = &mut io::stdin().lock();
        while let Ok(Some(frame)) = protocol::read(input) {
            _ = events.send(Event::Frame(frame));
        }
        _ = events.send(Event::EndOfInput);
    });
}
