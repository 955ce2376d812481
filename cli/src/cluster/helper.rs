//! The life of every rank but 0.

use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_solver::puzzle::Plan;
use perebor_solver::spread::wait;
use perebor_solver::{Control, Engine, Setup};

use super::messages::{
    INSTRUCTIONS, Instruction, Opening, SEATS, STOPS, TALLIES, Tally, decode, encode,
};
use super::roll;
use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::workshop::Workshop;
use crate::{machine, monitor};

/// How often a helper tells rank 0 its counts. It grows with the ranks, which bounds the messages.
const LEAST_TALLY_GAP: Duration = Duration::from_millis(100);
const TALLY_GAP_PER_RANK: Duration = Duration::from_millis(2);

/// Helps with one session after another, and gives the exit code that rank 0 ends with.
pub(crate) fn serve(workshop: &Workshop) -> Result<u8, Failure> {
    loop {
        match decode(&wait(&*workshop.ranks.peers, INSTRUCTIONS, Some(0))?)? {
            Instruction::Open(opening) => help(workshop, *opening)?,
            Instruction::Exit(code) => return Ok(code),
        }
    }
}

fn help(workshop: &Workshop, opening: Opening) -> Result<(), Failure> {
    let (ranks, peers) = (&workshop.ranks, &*workshop.ranks.peers);
    let (cpu_before, traffic_before) = (machine::cpu_time(), ranks.traffic());
    let setup = Setup::from(opening.setup);
    let puzzle = workshop.games.find(&setup.game)?.open(&setup)?;
    let engine = [Engine::Retro, Engine::Pns, Engine::Dfs]
        .into_iter()
        .find(|engine| engine.name() == opening.engine);
    let Some(engine) = engine.filter(|_| puzzle.key_space() == opening.key_space) else {
        return Err(Failure::run("this rank runs another version of perebor than rank 0"));
    };
    let storage = opening.has_store.then(|| workshop.storage(&opening.key_space)).transpose()?;
    let seats = storage.as_deref().map(|storage| roll::sign_in(storage, peers)).transpose()?;
    // A stop for the last session may have come after its end.
    while peers.receive(STOPS, None, Duration::ZERO)?.is_some() {}
    peers.send(0, SEATS, encode(&seats.unwrap_or_default()));

    let control = Arc::new(Control::default());
    let signals = &workshop.signals;
    let report = |closed| {
        let traffic = ranks.traffic();
        let tally = Tally {
            nodes: control.nodes(),
            cpu_time: machine::cpu_time().saturating_sub(cpu_before),
            messages: traffic.messages - traffic_before.messages,
            message_bytes: traffic.bytes - traffic_before.bytes,
            is_stopped: control.is_stopped(),
            is_signalled: signals.arrived(),
            closed,
        };
        peers.send(0, TALLIES, encode(&tally));
    };
    let (gap, mut last_report) =
        (LEAST_TALLY_GAP.max(TALLY_GAP_PER_RANK * peers.size() as u32), Instant::now());
    let tick = || {
        if let Ok(Some(_)) = peers.receive(STOPS, None, Duration::ZERO) {
            control.stop();
        }
        if control.is_stopped() || last_report.elapsed() >= gap {
            last_report = Instant::now();
            report(None);
        }
    };
    let plan = Plan {
        engine,
        resources: workshop.resources()?,
        storage: storage.as_ref(),
        peers,
        control: Arc::clone(&control),
        will_certify: opening.will_certify,
    };
    // The time limit is rank 0's to watch: in a table it is for each entry.
    let closed = monitor::watch(workshop, "", &control, Deadline::after(None), tick, || {
        ranks.with_session(&*puzzle, plan, |mut session| {
            let ending = session.help().unwrap_or_else(|error| ranks.abort(&error.into()));
            session.close(ending).map_err(|error| error.to_string())
        })
    })?;
    report(Some(closed));
    Ok(())
}
