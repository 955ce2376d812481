//! The public items of `perebor_check`.

use crate::prelude::*;

fn bytes_reader_new<'a>(bytes: &'a [u8]) -> check::bytes::Reader<'a> { <check::bytes::Reader<'a>>::new(bytes) }
fn bytes_reader_rest<'a>(this: &check::bytes::Reader<'a>) -> &'a [u8] { <check::bytes::Reader<'a>>::rest(this) }
fn bytes_reader_byte<'a>(this: &mut check::bytes::Reader<'a>) -> Result<u8, check::Fault> { <check::bytes::Reader<'a>>::byte(this) }
fn bytes_reader_take<'a>(this: &mut check::bytes::Reader<'a>, count: usize) -> Result<&'a [u8], check::Fault> { <check::bytes::Reader<'a>>::take(this, count) }
fn bytes_reader_number<'a>(this: &mut check::bytes::Reader<'a>) -> Result<u64, check::Fault> { <check::bytes::Reader<'a>>::number(this) }
fn bytes_reader_below<'a>(this: &mut check::bytes::Reader<'a>, limit: usize) -> Result<usize, check::Fault> { <check::bytes::Reader<'a>>::below(this, limit) }
fn bytes_reader_signed<'a>(this: &mut check::bytes::Reader<'a>) -> Result<i16, check::Fault> { <check::bytes::Reader<'a>>::signed(this) }
fn bytes_reader_block<'a>(this: &mut check::bytes::Reader<'a>) -> Result<&'a [u8], check::Fault> { <check::bytes::Reader<'a>>::block(this) }
fn bytes_reader_finish<'a>(this: &check::bytes::Reader<'a>) -> Result<(), check::Fault> { <check::bytes::Reader<'a>>::finish(this) }
implements!(check::bytes::Reader<'static>: Send, Sync, Debug, Clone);
fn bytes_write_number(out: &mut Vec<u8>, value: u64) { check::bytes::write_number(out, value) }
fn bytes_write_signed(out: &mut Vec<u8>, value: i16) { check::bytes::write_signed(out, value) }
fn bytes_write_block(out: &mut Vec<u8>, bytes: &[u8]) { check::bytes::write_block(out, bytes) }
fn fields_of_format_entry<'a>(statement: &'a [u8], step: &'a [u8]) -> check::format::Entry<'a> { check::format::Entry { statement, step } }
fn format_entry_read<'a>(input: &mut check::bytes::Reader<'a>) -> Result<check::format::Entry<'a>, check::Fault> { <check::format::Entry<'a>>::read(input) }
fn format_entry_write<'a>(this: &check::format::Entry<'a>, out: &mut Vec<u8>) { <check::format::Entry<'a>>::write(this, out) }
implements!(check::format::Entry<'static>: Send, Sync, Debug, Copy);
fn variants_of_format_step(this: check::format::Step) { use check::format::Step::*; match this { Finish | End | Cite | Move | Strategy | Sum | Same | OtherGoal | Bound | Lemma | Pairs => {} } }
fn format_step_read(input: &mut check::bytes::Reader<'_>) -> Result<check::format::Step, check::Fault> { check::format::Step::read(input) }
implements!(check::format::Step: Send, Sync, Debug, Copy, Eq);
fn format_read_statement<R: check::Rules>(rules: &R, bytes: &[u8]) -> Result<check::Statement<R::Position>, check::Fault> { check::format::read_statement::<R>(rules, bytes) }
fn format_write_statement<R: check::Rules>(rules: &R, statement: &check::Statement<R::Position>, out: &mut Vec<u8>) { check::format::write_statement::<R>(rules, statement, out) }
fn format_frames_start<'a>(input: impl std::io::Read + Send + 'a) -> Result<(check::format::Frames<'a>, Vec<check::Claim>), check::Error> { <check::format::Frames<'a>>::start(input) }
fn format_frames_offset<'a>(this: &check::format::Frames<'a>) -> u64 { <check::format::Frames<'a>>::offset(this) }
fn format_frames_chunks<'a>(this: &check::format::Frames<'a>) -> u64 { <check::format::Frames<'a>>::chunks(this) }
fn format_frames_next_chunk<'a>(this: &mut check::format::Frames<'a>) -> Result<Option<check::format::PackedChunk>, check::Error> { <check::format::Frames<'a>>::next_chunk(this) }
implements!(check::format::Frames<'static>: Send);
fn format_packed_chunk_new(raw_len: usize, packed: Vec<u8>) -> check::format::PackedChunk { check::format::PackedChunk::new(raw_len, packed) }
fn format_packed_chunk_raw_len(this: &check::format::PackedChunk) -> usize { check::format::PackedChunk::raw_len(this) }
fn format_packed_chunk_packed<'s>(this: &'s check::format::PackedChunk) -> &'s [u8] { check::format::PackedChunk::packed(this) }
fn format_packed_chunk_write(this: &check::format::PackedChunk, out: &mut dyn std::io::Write) -> std::io::Result<()> { check::format::PackedChunk::write(this, out) }
fn format_packed_chunk_unpack(this: &check::format::PackedChunk) -> Result<Vec<u8>, check::Fault> { check::format::PackedChunk::unpack(this) }
implements!(check::format::PackedChunk: Send, Sync, Debug, Clone, Eq);
fn format_write_end(out: &mut dyn std::io::Write, chunks: u64) -> std::io::Result<()> { check::format::write_end(out, chunks) }
fn format_write_start(out: &mut dyn std::io::Write, claims: &[check::Claim]) -> std::io::Result<()> { check::format::write_start(out, claims) }
const _: [u8; 8] = check::format::MAGIC;
const _: u32 = check::format::VERSION;
const _: usize = check::format::MAX_HEADER_BYTES;
const _: usize = check::format::MAX_CLAIMS;
const _: usize = check::format::MAX_CHUNK_BYTES;
const _: usize = check::format::MAX_CHUNK_ENTRIES;
const _: u32 = check::format::MAX_WINDOW_LOG;
const _: usize = check::format::MAX_EXPANSION;
const _: usize = check::format::MAX_DEPTH;
const _: usize = check::games::board::SIDE;
fn variants_of_games_board_direction(this: check::games::board::Direction) { use check::games::board::Direction::*; match this { Up | Right | Down | Left => {} } }
const _: [check::games::board::Direction; 4] = check::games::board::Direction::ALL;
fn games_board_direction_write_all(steps: &[check::games::board::Direction], out: &mut Vec<u8>) { check::games::board::Direction::write_all(steps, out) }
implements!(check::games::board::Direction: Send, Sync, Debug, Copy, Eq, Hash);
fn games_board_cell_new(row: usize, column: usize) -> check::games::board::Cell { check::games::board::Cell::new(row, column) }
fn games_board_cell_row(this: check::games::board::Cell) -> usize { check::games::board::Cell::row(this) }
fn games_board_cell_column(this: check::games::board::Cell) -> usize { check::games::board::Cell::column(this) }
fn games_board_cell_byte(this: check::games::board::Cell) -> u8 { check::games::board::Cell::byte(this) }
fn games_board_cell_colour(this: check::games::board::Cell) -> usize { check::games::board::Cell::colour(this) }
fn games_board_cell_step(this: check::games::board::Cell, direction: check::games::board::Direction) -> check::games::board::Cell { check::games::board::Cell::step(this, direction) }
implements!(check::games::board::Cell: Send, Sync, Debug, Copy, Ord, Hash);
const _: check::games::board::Board = check::games::board::Board::EMPTY;
fn games_board_board_only(cell: check::games::board::Cell) -> check::games::board::Board { check::games::board::Board::only(cell) }
fn games_board_board_contains(this: &check::games::board::Board, cell: check::games::board::Cell) -> bool { check::games::board::Board::contains(this, cell) }
fn games_board_board_is_empty(this: check::games::board::Board) -> bool { check::games::board::Board::is_empty(this) }
fn games_board_board_len(this: check::games::board::Board) -> usize { check::games::board::Board::len(this) }
fn games_board_board_cells(this: check::games::board::Board) -> impl Iterator<Item = check::games::board::Cell> { check::games::board::Board::cells(this) }
fn games_board_board_row(this: &check::games::board::Board, row: usize) -> u16 { check::games::board::Board::row(this, row) }
fn games_board_board_colour_counts(this: check::games::board::Board) -> [usize; 2] { check::games::board::Board::colour_counts(this) }
fn games_board_board_grown(this: check::games::board::Board, free: check::games::board::Board) -> check::games::board::Board { check::games::board::Board::grown(this, free) }
fn games_board_board_flooded(this: check::games::board::Board, free: check::games::board::Board) -> check::games::board::Board { check::games::board::Board::flooded(this, free) }
fn games_board_board_of(cells: impl Iterator<Item = (usize, usize)>) -> check::games::board::Board { check::games::board::Board::of(cells) }
implements!(check::games::board::Board: Send, Sync, Debug, Copy, Eq, Hash, FromIterator<check::games::board::Cell>, std::ops::BitAnd, std::ops::BitOr, std::ops::Sub);
use check::games::boxes::Cell as _;
fn games_boxes_edge_between(one: check::games::boxes::Cell, other: check::games::boxes::Cell) -> Option<check::games::boxes::Edge> { check::games::boxes::Edge::between(one, other) }
fn games_boxes_edge_cells(this: check::games::boxes::Edge) -> [check::games::boxes::Cell; 2] { check::games::boxes::Edge::cells(this) }
implements!(check::games::boxes::Edge: Send, Sync, Debug, Copy, Eq);
fn games_boxes_edges_contains(this: &check::games::boxes::Edges, edge: check::games::boxes::Edge) -> bool { check::games::boxes::Edges::contains(this, edge) }
fn games_boxes_edges_insert(this: &mut check::games::boxes::Edges, edge: check::games::boxes::Edge) { check::games::boxes::Edges::insert(this, edge) }
fn games_boxes_edges_iter<'s>(this: &'s check::games::boxes::Edges) -> impl Iterator<Item = check::games::boxes::Edge> { check::games::boxes::Edges::iter(this) }
fn games_boxes_edges_turned(this: &check::games::boxes::Edges, symmetry: check::games::symmetry::Symmetry) -> check::games::boxes::Edges { check::games::boxes::Edges::turned(this, symmetry) }
implements!(check::games::boxes::Edges: Send, Sync, Debug, Copy, Default, Ord, Hash);
const _: check::games::boxes::Boxes = check::games::boxes::Boxes;
implements!(check::games::boxes::Boxes: Send, Sync, Debug, Clone, Eq, check::Rules);
implements!(check::games::chocolate::Chocolate: Send, Sync, Debug, Clone, Eq, check::Rules);
fn fields_of_games_chocolate_bar(rows: u16, columns: u16) -> check::games::chocolate::Bar { check::games::chocolate::Bar { rows, columns } }
implements!(check::games::chocolate::Bar: Send, Sync, Debug, Copy, Eq, Hash);
use check::games::circle::Joint as _;
fn fields_of_games_circle_placement(index: u8, flipped: bool) -> check::games::circle::Placement { check::games::circle::Placement { index, flipped } }
fn games_circle_placement_byte(this: check::games::circle::Placement) -> u8 { check::games::circle::Placement::byte(this) }
implements!(check::games::circle::Placement: Send, Sync, Debug, Copy, Eq);
fn fields_of_games_circle_segment(length: u8, ends: [Option<check::games::circle::Joint>; 2]) -> check::games::circle::Segment { check::games::circle::Segment { length, ends } }
implements!(check::games::circle::Segment: Send, Sync, Debug, Copy, Default, Eq, Hash);
fn games_circle_structure_arcs<'s>(this: &'s check::games::circle::Structure) -> &'s [check::games::circle::Segment] { check::games::circle::Structure::arcs(this) }
fn games_circle_structure_intervals<'s>(this: &'s check::games::circle::Structure) -> &'s [check::games::circle::Segment] { check::games::circle::Structure::intervals(this) }
implements!(check::games::circle::Structure: Send, Sync, Debug, Copy, Default, Eq, Hash);
const _: usize = check::games::circle::CELLS;
implements!(check::games::circle::Circle: Send, Sync, Debug, Copy, Eq, check::Rules);
fn variants_of_games_circle_position(this: check::games::circle::Position) { use check::games::circle::Position::*; match this { Unwritten(_) | Written(_) => {} } }
implements!(check::games::circle::Position: Send, Sync, Debug, Copy, Eq, Hash);
const _: usize = check::games::colouring::SIDE;
implements!(check::games::colouring::Colouring: Send, Sync, Debug, Copy, Eq, check::Rules);
fn fields_of_games_colouring_line(shared: u16, private: u8) -> check::games::colouring::Line { check::games::colouring::Line { shared, private } }
fn games_colouring_line_blanks(this: check::games::colouring::Line) -> u32 { check::games::colouring::Line::blanks(this) }
implements!(check::games::colouring::Line: Send, Sync, Debug, Copy, Default, Eq, Hash);
fn games_colouring_position_rows<'s>(this: &'s check::games::colouring::Position) -> &'s [check::games::colouring::Line] { check::games::colouring::Position::rows(this) }
fn games_colouring_position_columns<'s>(this: &'s check::games::colouring::Position) -> &'s [check::games::colouring::Line] { check::games::colouring::Position::columns(this) }
implements!(check::games::colouring::Position: Send, Sync, Debug, Copy, Eq, Hash);
fn games_colouring_write_relabelling(transpose: bool, rows: &[u8], columns: &[u8], out: &mut Vec<u8>) { check::games::colouring::write_relabelling(transpose, rows, columns, out) }
implements!(check::games::nim::Nim: Send, Sync, Debug, Clone, Eq, check::Rules);
fn fields_of_games_nim_heaps(sizes: [u16; 16]) -> check::games::nim::Heaps { check::games::nim::Heaps { sizes } }
fn games_nim_heaps_single(size: u16) -> check::games::nim::Heaps { check::games::nim::Heaps::single(size) }
implements!(check::games::nim::Heaps: Send, Sync, Debug, Copy, Default, Eq, Hash);
fn games_polylines_path_start(this: &check::games::polylines::Path) -> check::games::board::Cell { check::games::polylines::Path::start(this) }
fn games_polylines_path_end(this: &check::games::polylines::Path) -> check::games::board::Cell { check::games::polylines::Path::end(this) }
fn games_polylines_path_points(this: &check::games::polylines::Path) -> check::games::board::Board { check::games::polylines::Path::points(this) }
fn games_polylines_path_steps<'s>(this: &'s check::games::polylines::Path) -> &'s [check::games::board::Direction] { check::games::polylines::Path::steps(this) }
fn games_polylines_path_write(this: &check::games::polylines::Path, out: &mut Vec<u8>) { check::games::polylines::Path::write(this, out) }
implements!(check::games::polylines::Path: Send, Sync, Debug, Clone);
implements!(check::games::polylines::Polylines: Send, Sync, Debug, Copy, Eq, check::Rules);
fn fields_of_games_polylines_position(segments: u8, free: check::games::board::Board) -> check::games::polylines::Position { check::games::polylines::Position { segments, free } }
fn games_polylines_position_paths(this: &check::games::polylines::Position, visit: &mut impl FnMut(&check::games::polylines::Path, check::games::polylines::Position) -> ControlFlow<()>) -> Result<ControlFlow<()>, check::Fault> { check::games::polylines::Position::paths(this, visit) }
fn games_polylines_position_image(this: &check::games::polylines::Position, symmetry: check::games::symmetry::Symmetry) -> check::games::polylines::Position { check::games::polylines::Position::image(this, symmetry) }
implements!(check::games::polylines::Position: Send, Sync, Debug, Copy, Eq, Hash);
const fn games_quad_forcing_point_whole(re: i16, im: i16) -> check::games::quad::forcing::Point { check::games::quad::forcing::Point::whole(re, im) }
const fn games_quad_forcing_point_halves(re: i16, im: i16) -> check::games::quad::forcing::Point { check::games::quad::forcing::Point::halves(re, im) }
fn games_quad_forcing_point_doubled(this: check::games::quad::forcing::Point) -> (i64, i64) { check::games::quad::forcing::Point::doubled(this) }
implements!(check::games::quad::forcing::Point: Send, Sync, Debug, Copy, Ord, Hash);
use check::games::quad::forcing::Line as _;
fn fields_of_games_quad_forcing_plan(third: check::games::quad::forcing::Point, general: check::games::quad::forcing::Line, cases: Vec<(check::games::quad::forcing::Point, check::games::quad::forcing::Line)>) -> check::games::quad::forcing::Plan { check::games::quad::forcing::Plan { third, general, cases } }
fn games_quad_forcing_plan_check(this: &check::games::quad::forcing::Plan) -> Result<u16, check::Fault> { check::games::quad::forcing::Plan::check(this) }
fn games_quad_forcing_plan_write(this: &check::games::quad::forcing::Plan, out: &mut Vec<u8>) { check::games::quad::forcing::Plan::write(this, out) }
fn games_quad_forcing_plan_read(input: &mut check::bytes::Reader<'_>) -> Result<check::games::quad::forcing::Plan, check::Fault> { check::games::quad::forcing::Plan::read(input) }
implements!(check::games::quad::forcing::Plan: Send, Sync, Debug, Clone, Eq);
fn games_quad_forcing_replay(third: check::games::quad::forcing::Point, reply: Option<check::games::quad::forcing::Point>, line: &[check::games::quad::forcing::Point]) -> Result<(), check::Fault> { check::games::quad::forcing::replay(third, reply, line) }
fn games_quad_forcing_exceptions(third: check::games::quad::forcing::Point, line: &[check::games::quad::forcing::Point]) -> Result<std::collections::BTreeSet<check::games::quad::forcing::Point>, check::Fault> { check::games::quad::forcing::exceptions(third, line) }
const _: check::games::quad::InfiniteQuad = check::games::quad::InfiniteQuad;
implements!(check::games::quad::InfiniteQuad: Send, Sync, Debug, Clone, Eq, check::Rules);
fn variants_of_games_quad_plane(this: check::games::quad::Plane) { use check::games::quad::Plane::*; match this { Empty | Opened => {} } }
implements!(check::games::quad::Plane: Send, Sync, Debug, Copy, Eq, Hash);
fn games_quad_quad_size(this: &check::games::quad::Quad) -> (usize, usize) { check::games::quad::Quad::size(this) }
fn games_quad_quad_position(this: &check::games::quad::Quad, mover: u128, other: u128) -> Option<check::games::quad::Points> { check::games::quad::Quad::position(this, mover, other) }
fn games_quad_quad_turned(this: &check::games::quad::Quad, points: &check::games::quad::Points, symmetry: check::games::symmetry::Symmetry) -> Result<check::games::quad::Points, check::Fault> { check::games::quad::Quad::turned(this, points, symmetry) }
implements!(check::games::quad::Quad: Send, Sync, Debug, Clone, Eq, check::Rules);
fn games_quad_points_mover(this: &check::games::quad::Points) -> u128 { check::games::quad::Points::mover(this) }
fn games_quad_points_other(this: &check::games::quad::Points) -> u128 { check::games::quad::Points::other(this) }
implements!(check::games::quad::Points: Send, Sync, Debug, Copy, Eq, Hash);
const _: check::games::rectangles::Cram = check::games::rectangles::Cram;
implements!(check::games::rectangles::Cram: Send, Sync, Debug, Clone, Eq, check::Rules);
fn fields_of_games_rectangles_graph(cells: check::games::rectangles::Field, loops: check::games::rectangles::Field) -> check::games::rectangles::Graph { check::games::rectangles::Graph { cells, loops } }
implements!(check::games::rectangles::Graph: Send, Sync, Debug, Copy, Default, Eq, Hash);
fn fields_of_games_rectangles_field(rows: [u64; 16]) -> check::games::rectangles::Field { check::games::rectangles::Field { rows } }
const _: usize = check::games::rectangles::Field::ROWS;
const _: usize = check::games::rectangles::Field::COLUMNS;
fn games_rectangles_field_extent(this: &check::games::rectangles::Field) -> (usize, usize) { check::games::rectangles::Field::extent(this) }
fn games_rectangles_field_cropped(this: &check::games::rectangles::Field) -> check::games::rectangles::Field { check::games::rectangles::Field::cropped(this) }
fn games_rectangles_field_turned(this: &check::games::rectangles::Field, symmetry: check::games::symmetry::Symmetry) -> Result<check::games::rectangles::Field, check::Fault> { check::games::rectangles::Field::turned(this, symmetry) }
fn games_rectangles_field_append(this: &mut check::games::rectangles::Field, piece: &check::games::rectangles::Field) -> Result<(), check::Fault> { check::games::rectangles::Field::append(this, piece) }
fn games_rectangles_field_pieces<'s>(this: &'s check::games::rectangles::Field) -> impl Iterator<Item = check::games::rectangles::Field> + use<> { check::games::rectangles::Field::pieces(this) }
implements!(check::games::rectangles::Field: Send, Sync, Debug, Copy, Default, Ord, Hash);
fn games_rectangles_rectangles_live_pieces<'s>(this: &'s check::games::rectangles::Rectangles, field: &check::games::rectangles::Field) -> impl Iterator<Item = check::games::rectangles::Field> { check::games::rectangles::Rectangles::live_pieces(this, field) }
fn games_rectangles_rectangles_write_rearrangement(layout: &[(usize, check::games::symmetry::Symmetry)], out: &mut Vec<u8>) { check::games::rectangles::Rectangles::write_rearrangement(layout, out) }
implements!(check::games::rectangles::Rectangles: Send, Sync, Debug, Clone, Eq, check::Rules);
fn games_snake_colour_bound(head: check::games::board::Cell, free: check::games::board::Board) -> usize { check::games::snake::colour_bound(head, free) }
fn games_snake_path_bound(head: check::games::board::Cell, free: check::games::board::Board) -> usize { check::games::snake::path_bound(head, free) }
implements!(check::games::snake::Snake: Send, Sync, Debug, Copy, Eq, check::Rules);
fn fields_of_games_snake_position(free: check::games::board::Board, mover: check::games::board::Cell, other: check::games::board::Cell) -> check::games::snake::Position { check::games::snake::Position { free, mover, other } }
fn games_snake_position_image(this: &check::games::snake::Position, symmetry: check::games::symmetry::Symmetry) -> check::games::snake::Position { check::games::snake::Position::image(this, symmetry) }
implements!(check::games::snake::Position: Send, Sync, Debug, Copy, Eq, Hash);
fn games_snake_write_safe_path(steps: &[check::games::board::Direction], out: &mut Vec<u8>) { check::games::snake::write_safe_path(steps, out) }
fn variants_of_games_squares_answer(this: check::games::squares::Answer) { use check::games::squares::Answer::*; match this { NoMore | Last | Further => {} } }
implements!(check::games::squares::Answer: Send, Sync, Debug, Copy, Eq);
const _: usize = check::games::squares::SIDE;
implements!(check::games::squares::Squares: Send, Sync, Debug, Copy, Eq, check::Rules);
fn games_squares_position_side(this: &check::games::squares::Position) -> usize { check::games::squares::Position::side(this) }
fn games_squares_position_corners<'s>(this: &'s check::games::squares::Position) -> &'s [u64] { check::games::squares::Position::corners(this) }
fn games_squares_position_places<'s>(this: &'s check::games::squares::Position) -> impl Iterator<Item = (usize, usize)> { check::games::squares::Position::places(this) }
fn games_squares_position_image(this: &check::games::squares::Position, symmetry: check::games::symmetry::Symmetry) -> check::games::squares::Position { check::games::squares::Position::image(this, symmetry) }
implements!(check::games::squares::Position: Send, Sync, Debug, Clone, Eq, Hash);
const _: check::games::symmetry::Symmetry = check::games::symmetry::Symmetry::IDENTITY;
const _: [check::games::symmetry::Symmetry; 8] = check::games::symmetry::Symmetry::ALL;
fn games_symmetry_symmetry_byte(this: check::games::symmetry::Symmetry) -> u8 { check::games::symmetry::Symmetry::byte(this) }
fn games_symmetry_symmetry_size(this: check::games::symmetry::Symmetry, a1: (usize, usize)) -> (usize, usize) { check::games::symmetry::Symmetry::size(this, a1) }
fn games_symmetry_symmetry_cell(this: check::games::symmetry::Symmetry, a1: (usize, usize), a2: (usize, usize)) -> (usize, usize) { check::games::symmetry::Symmetry::cell(this, a1, a2) }
implements!(check::games::symmetry::Symmetry: Send, Sync, Debug, Copy, Eq);
fn certificate_open<'a>(path: impl AsRef<std::path::Path>) -> Result<check::Certificate<'a>, check::Error> { <check::Certificate<'a>>::open(path) }
fn certificate_read<'a>(input: impl std::io::Read + Send + 'a) -> Result<check::Certificate<'a>, check::Error> { <check::Certificate<'a>>::read(input) }
fn certificate_claims<'s, 'a>(this: &'s check::Certificate<'a>) -> &'s [check::Claim] { <check::Certificate<'a>>::claims(this) }
fn certificate_verify<'a, R: check::Rules>(this: check::Certificate<'a>, limits: &check::Limits, progress: check::Progress<'_>) -> Result<check::Verified, check::Error> { <check::Certificate<'a>>::verify::<R>(this, limits, progress) }
fn certificate_visit<'a, R: check::Rules>(this: check::Certificate<'a>, limits: &check::Limits, progress: check::Progress<'_>, visitor: check::Visitor<'_, R>) -> Result<check::Verified, check::Error> { <check::Certificate<'a>>::visit::<R>(this, limits, progress, visitor) }
fn certificate_verify_built_in(this: check::Certificate<'_>, limits: &check::Limits, progress: check::Progress<'_>) -> Result<check::Verified, check::Error> { <check::Certificate<'_>>::verify_built_in(this, limits, progress) }
implements!(check::Certificate<'static>: Send);
fn fields_of_counts(chunks: u64, entries: u64, steps: u64, bytes: u64) -> check::Counts { check::Counts { chunks, entries, steps, bytes } }
implements!(check::Counts: Send, Sync, Debug, Copy, Default, Eq, Display);
const _: check::Progress<'_> = check::NO_PROGRESS;
use check::Progress as _;
fn fields_of_verified(claims: Vec<check::Claim>, counts: check::Counts) -> check::Verified { check::Verified { claims, counts } }
implements!(check::Verified: Send, Sync, Debug, Clone, Eq);
use check::Visitor as _;
fn fields_of_claim(setup: check::Setup, outcome: check::Outcome) -> check::Claim { check::Claim { setup, outcome } }
implements!(check::Claim: Send, Sync, Debug, Clone, Eq, Hash, Display);
fn fields_of_options(this: check::Options) -> (bool, bool, Option<u32>, Option<u32>, Option<String>) { (this.misere, this.upright, this.max_take, this.next, this.drawn) }
implements!(check::Options: Send, Sync, Debug, Clone, Default, Eq, Hash, Display);
fn variants_of_outcome(this: check::Outcome) { use check::Outcome::*; match this { Winner(_) | Grundy(_) | Margin(_) | WinInPlies(_) => {} } }
fn outcome_winner(this: check::Outcome) -> check::Winner { check::Outcome::winner(this) }
fn outcome_statements<R: check::Rules>(this: check::Outcome, rules: &R, position: &R::Position) -> Result<Vec<check::Statement<R::Position>>, check::Fault> { check::Outcome::statements::<R>(this, rules, position) }
implements!(check::Outcome: Send, Sync, Debug, Copy, Eq, Hash, Display);
fn fields_of_setup(game: String, start: check::Start, options: check::Options) -> check::Setup { check::Setup { game, start, options } }
fn setup_size(game: &str, size: impl Into<String>) -> check::Setup { check::Setup::size(game, size) }
fn setup_position(game: &str, position: impl Into<String>) -> check::Setup { check::Setup::position(game, position) }
fn setup_with(this: check::Setup, change: impl FnOnce(&mut check::Options)) -> check::Setup { check::Setup::with(this, change) }
implements!(check::Setup: Send, Sync, Debug, Clone, Eq, Hash, Display);
fn variants_of_start(this: check::Start) { use check::Start::*; match this { Size(_) | Position(_) => {} } }
implements!(check::Start: Send, Sync, Debug, Clone, Eq, Hash);
fn variants_of_winner(this: check::Winner) { use check::Winner::*; match this { First | Second | Draw => {} } }
implements!(check::Winner: Send, Sync, Debug, Copy, Eq, Hash, Display);
fn variants_of_error(this: check::Error) { use check::Error::*; match this { Rejected(_) | Read(_) | Temporary(_) | Memory { chunk: _ } | Stopped => {} } }
implements!(check::Error: Send, Sync, Debug, std::error::Error, Display, From<check::Rejection>);
fn variants_of_place(this: check::Place) { use check::Place::*; match this { Header | Claim(_) | Chunk(_) | Entry { chunk: _, entry: _, offset: _ } | End => {} } }
implements!(check::Place: Send, Sync, Debug, Copy, Eq, Display);
fn variants_of_reason(this: check::Reason) { use check::Reason::*; match this { NotACertificate | Version(_) | Unfinished | BadFrame | Checksum | ChunkCount | TrailingBytes | UnknownGame(_) | OtherRules | UnprovedImport | UnprovedClaim | Fault(_) => {} _ => {} } }
implements!(check::Reason: Send, Sync, Debug, Clone, Eq, std::error::Error, Display, From<check::Fault>);
fn fields_of_rejection(place: check::Place, reason: check::Reason) -> check::Rejection { check::Rejection { place, reason } }
implements!(check::Rejection: Send, Sync, From<check::Rejection>, Debug, Clone, Eq, std::error::Error, Display);
fn variants_of_fault(this: check::Fault) { use check::Fault::*; match this { Truncated | Malformed(_) | Setup(_) | IllegalMove | FalseWitness(_) | NotAllowed(_) | TooHard => {} _ => {} } }
implements!(check::Fault: Send, Sync, From<check::Fault>, Debug, Clone, Eq, std::error::Error, Display);
implements!(check::BadMemorySize: Send, Sync, Debug, Clone, Eq, std::error::Error, Display);
fn fields_of_limits(threads: usize, memory: u64) -> check::Limits { check::Limits { threads, memory } }
implements!(check::Limits: Send, Sync, Debug, Copy, Eq, Default);
const _: u64 = check::MIN_MEMORY;
fn parse_memory(text: &str) -> Result<u64, check::BadMemorySize> { check::parse_memory(text) }
fn with_rules_run<S: check::WithRules, R: check::Rules>(this: S) -> S::Output { <S as check::WithRules>::run::<R>(this) }
fn with_rules<W: check::WithRules>(setup: &check::Setup, work: W) -> Option<W::Output> { check::with_rules::<W>(setup, work) }
const _: fn(i16) -> check::Goal = check::Goal;
implements!(check::Goal: Send, Sync, Debug, Copy, Eq, Hash);
fn fields_of_parts<P>(parts: Vec<P>, heap: u16) -> check::Parts<P> { check::Parts { parts, heap } }
use check::Parts as _;
fn rules_start<S: check::Rules>(setup: &check::Setup) -> Result<(S, S::Position), check::Fault> { <S as check::Rules>::start(setup) }
fn rules_scoring<S: check::Rules>(this: &S) -> check::Scoring { <S as check::Rules>::scoring(this) }
fn rules_write<S: check::Rules>(this: &S, position: &S::Position, out: &mut Vec<u8>) { <S as check::Rules>::write(this, position, out) }
fn rules_read<S: check::Rules>(this: &S, input: &mut check::bytes::Reader<'_>) -> Result<S::Position, check::Fault> { <S as check::Rules>::read(this, input) }
fn rules_moves<S: check::Rules>(this: &S, position: &S::Position, visit: &mut impl FnMut(S::Position, i16) -> ControlFlow<()>) -> ControlFlow<()> { <S as check::Rules>::moves(this, position, visit) }
fn rules_end_value<S: check::Rules>(this: &S, position: &S::Position) -> i16 { <S as check::Rules>::end_value(this, position) }
fn rules_play<S: check::Rules>(this: &S, position: &S::Position, input: &mut check::bytes::Reader<'_>) -> Result<(S::Position, i16), check::Fault> { <S as check::Rules>::play(this, position, input) }
fn rules_is_over<S: check::Rules>(this: &S, position: &S::Position) -> Result<bool, check::Fault> { <S as check::Rules>::is_over(this, position) }
fn rules_has_finish<S: check::Rules>(this: &S, position: &S::Position) -> Result<bool, check::Fault> { <S as check::Rules>::has_finish(this, position) }
fn rules_same<S: check::Rules>(this: &S, position: &S::Position, input: &mut check::bytes::Reader<'_>) -> Result<S::Position, check::Fault> { <S as check::Rules>::same(this, position, input) }
fn rules_parts<S: check::Rules>(this: &S, position: &S::Position) -> check::Parts<S::Position> { <S as check::Rules>::parts(this, position) }
fn rules_bounds<S: check::Rules>(this: &S, position: &S::Position) -> (i16, i16) { <S as check::Rules>::bounds(this, position) }
fn rules_lemma<S: check::Rules>(this: &S, statement: &check::Statement<S::Position>, input: &mut check::bytes::Reader<'_>) -> Result<Vec<check::Statement<S::Position>>, check::Fault> { <S as check::Rules>::lemma(this, statement, input) }
fn rules_win_value<S: check::Rules>(this: &S, position: &S::Position, plies: u16) -> Option<i16> { <S as check::Rules>::win_value(this, position, plies) }
fn variants_of_scoring(this: check::Scoring) { use check::Scoring::*; match this { Grundy | WinLoss | Margin | Race => {} } }
fn scoring_allows(this: check::Scoring, goal: check::Goal) -> bool { check::Scoring::allows(this, goal) }
fn scoring_judge(this: check::Scoring, value: i16, goal: check::Goal) -> check::Verdict { check::Scoring::judge(this, value, goal) }
fn scoring_goal_after(this: check::Scoring, goal: check::Goal, gain: i16) -> Result<check::Goal, check::Fault> { check::Scoring::goal_after(this, goal, gain) }
fn scoring_is_numeric(this: check::Scoring) -> bool { check::Scoring::is_numeric(this) }
implements!(check::Scoring: Send, Sync, Debug, Copy, Eq);
fn fields_of_statement<P>(position: P, goal: check::Goal, verdict: check::Verdict) -> check::Statement<P> { check::Statement { position, goal, verdict } }
use check::Statement as _;
fn variants_of_verdict(this: check::Verdict) { use check::Verdict::*; match this { Lost | Won => {} } }
fn verdict_from_won(won: bool) -> check::Verdict { check::Verdict::from_won(won) }
implements!(check::Verdict: Send, Sync, Debug, Copy, Eq, Hash);
