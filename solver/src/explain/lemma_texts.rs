//! The checker's lemmas in plain words. `docs/lemmas` has the exact statements and their proofs.

use super::Lemma;

pub(super) const SAME_GAME: Lemma = Lemma {
    name: "reduction",
    text: "The game's rules in the checker reduce both positions to the same one, so they have the \
        same value. Where a position is a sum of independent parts, equal parts cancel in pairs.",
};

pub(super) const DEAD_CELLS: Lemma = Lemma {
    name: "dead cells",
    text: "A cell that no move can take any more is as good as blocked, and if it is sure to stay \
        free, its sets always keep a free cell. The owner of a cell matters only while it lies in a \
        set that this player can complete. Two positions that differ in nothing else, up to \
        symmetry, have the same value. Where the rest falls into parts that no move or set joins, \
        and the game has Grundy values, equal parts cancel in pairs.",
};

pub(super) const OPEN_SETS: Lemma = Lemma {
    name: "no set is left",
    text: "A player cannot win if they can complete no winning set, and their opponent can complete \
        no losing set. Play anything.",
};

pub(super) const PAIRING: Lemma = Lemma {
    name: "pairing",
    text: "The position is a sum of independent parts, and those that have a move are equal in \
        pairs. Answer each move with the same move in the other part of its pair. The pairs are \
        then equal again, so the opponent is the first to run out of moves.",
};

pub(super) const BOUND: Lemma = Lemma {
    name: "bound",
    text: "The bounds that the game's rules in the checker put on the value are enough for the aim.",
};

pub(super) const UNKNOWN: Lemma = Lemma {
    name: "the game's own lemma",
    text: "A lemma of the game's rules in the checker settles the position.",
};

pub(super) const PLAYING_OUT: Lemma = Lemma {
    name: "playing out",
    text: "So few moves are left that the checker has played the position out, and has found that \
        you reach your aim. The certificate does not hold those lines.",
};

pub(super) const SAFE_LINES: Lemma = Lemma {
    name: "safe lines",
    text: "A line is a row or a column. The only blank cell of a line is never painted, so the \
        line that crosses it there can never fill: call both lines safe. The other lines are at \
        risk. Some moves are spare, since they affect no other move: one for each blank cell that \
        lies in two safe lines and may be painted, and, for a line at risk that shares no blank \
        cell with another, one for each of its blank cells but the last. The other lines at risk \
        fall into independent groups, joined by the blank cells that they share. Of a line's \
        other blank cells only the number matters. Two spare moves cancel, as one answers the \
        other, and so do two equal groups. So two positions have the same winner if they have the \
        same groups left, up to symmetry, and their numbers of spare moves are both even or both \
        odd.",
};

pub(super) const SPARE_MOVES: Lemma = Lemma {
    name: "spare moves",
    text: "No two lines at risk share a blank cell, so every move is spare, and the game lasts the \
        same number of moves however it is played. That number is even: play anything.",
};

pub(super) const EQUAL_GROUPS: Lemma = Lemma {
    name: "equal groups",
    text: "The groups of lines at risk are equal in pairs, and the spare moves are even in number. \
        Answer a move in a group with the same move in its twin, and a spare move with another.",
};

pub(super) const EQUAL_HEAPS: Lemma = Lemma {
    name: "equal heaps",
    text: "Each heap, or each side of a bar, is a game of its own. One that has no move does not \
        matter. Two equal ones cancel, since a move in one is answered by the same move in the \
        other.",
};

pub(super) const PIECES: Lemma = Lemma {
    name: "pieces",
    text: "A move lies within one connected piece of free cells. So each piece may be shifted, \
        turned and reflected by itself, and a piece with no move does not matter. In normal play \
        two equal pieces cancel, since a move in one is answered by the same move in the other.",
};

pub(super) const LOOPS: Lemma = Lemma {
    name: "loops",
    text: "Give a cell a loop to say that it may also be taken alone; the others are plain. A \
        plain cell with one free neighbour may be dropped if that neighbour gets a loop. So may \
        two plain cells on a diagonal of a free 2x2 square that touch nothing outside it, if the \
        other two get loops. A plain cell whose neighbours all have loops may be dropped. Each \
        time the moves before and after match one another, so the winner stays the same. What is \
        left falls into connected pieces, which may be shifted, turned and reflected one by one. \
        Two equal pieces cancel, since a move in one is answered by the same move in the other.",
};

pub(super) const DOMINO_PAIRS: Lemma = Lemma {
    name: "pairing",
    text: "When cells have been dropped for loops, the pieces that have a move are equal in pairs, \
        or none is left. Answer each move with the same move in the other piece of its pair.",
};

pub(super) const ARCS: Lemma = Lemma {
    name: "arcs and intervals",
    text: "The empty cells form arcs, and the unused numbers form intervals. A number may go in a \
        cell when each written number beside the cell is also beside the number. So all that \
        matters is the length of each arc and interval, and which of their ends meet at the same \
        written number. A cell that no unused number can ever enter does not matter either, \
        nor that two numbers are consecutive if no two neighbouring cells can take them. Of the \
        numbers that then stand apart, no more matter than there are cells to take them. \
        Positions that agree in this are the same game.",
};

pub(super) const LANDS: Lemma = Lemma {
    name: "lands",
    text: "A curve stays within one region. So a dead spot does not matter, nor does a region with \
        under two lives, and each region may be reflected by itself. In a region with at most \
        three lives it does not matter where its spots lie. Regions that live spots link form a \
        land. In normal play two equal lands cancel, since a move in one is answered by the same \
        move in the other.",
};

pub(super) const REACH: Lemma = Lemma {
    name: "cells in reach",
    text: "Only the two heads matter, and the free cells that one of them can still reach. They \
        may be shifted, turned and reflected together.",
};

pub(super) const SAFE_PATH: Lemma = Lemma {
    name: "safe path",
    text: "Follow the path, whatever the opponent does. The opponent cannot get to any of its \
        cells first, and in the other cells runs out of moves before the path ends. To count those \
        moves, colour the board as for chess: a snake alternates colours, and it cannot come back \
        through a cell that cuts the free cells in two.",
};

pub(super) const LINES_IN_REACH: Lemma = Lemma {
    name: "cells in reach",
    text: "Only the empty cells matter that the path can still reach, and where the line from each \
        of their sides comes out.",
};

pub(super) const DOMINOES: Lemma = Lemma {
    name: "dominoes",
    text: "The two cells of each pair are side by side, or joined by a line through filled cells. \
        Whenever the path enters a cell of a pair, lay the tile that takes it to the other. Your \
        opponent must then take it to a new pair, or end the game in your favour, or take it to a \
        cell from which you win at once (Berlekamp).",
};

pub(super) const DOTS_IN_REACH: Lemma = Lemma {
    name: "dots in reach",
    text: "Only the unused dots matter that the path can still reach, and the ends that can move. \
        They may be shifted, turned and reflected together.",
};

pub(super) const MATCHING: Lemma = Lemma {
    name: "matching",
    text: "Whenever your opponent extends the path to a dot, go on to its partner. They can never \
        reach a dot that has none, so they run out of moves first (Anderson, 1974). If the path \
        is not begun, first shift pairs along a chain from a dot with no partner, until one dot \
        of the first segment has none, and then answer the other.",
};

pub(super) const ROOM_FOR_SQUARES: Lemma = Lemma {
    name: "room for squares",
    text: "Only the places matter where the next square fits, since every later square lies within \
        them. They may be shifted, turned and reflected together.",
};

pub(super) const LIST_OF_REPLIES: Lemma = Lemma {
    name: "list of replies",
    text: "Whatever square the opponent draws, one of the listed replies serves. A plain reply \
        serves if it is still free and leaves no room for the next square. A reply with a list in \
        brackets serves if the opponent's square is named by a cell in the given range, and meets \
        neither the reply nor any square in the brackets; play then goes on by that list.",
};

pub(super) const ROOM_FOR_PATHS: Lemma = Lemma {
    name: "room for paths",
    text: "A connected piece of free points that is too small for the next path will never be \
        used. The other points may be shifted, turned and reflected together.",
};

pub(super) const FUSION: Lemma = Lemma {
    name: "fusion and colon",
    text: "Fuse the vertices of each cycle into one, so that its edges become loops, each worth 1. \
        A tree is left. A branch is worth 1 more than what stands on its lowest edge, and all that \
        meets at a vertex is worth the nim sum of its values. What meets at the ground gives the \
        Grundy value (Conway). Answer each move with one that restores that value; there always \
        is one.",
};

pub(super) const COPYING: Lemma = Lemma {
    name: "copying",
    text: "Answer each point with its image. Any square that you could complete so is the image of \
        one that your opponent has completed already, so you never lose. Where the aim is to win, \
        the checker has also found that your opponent cannot fill the grid against this without \
        completing a square.",
};

pub(super) const SAFE_POINTS: Lemma = Lemma {
    name: "safe points",
    text: "Choose free points that you could own all at once with no square, and take first those \
        that your opponent could take too. You get half of those and all of the rest. That lasts \
        until the grid is full, or until your opponent has only points left that complete a square.",
};

pub(super) const TWO_THREATS: Lemma = Lemma {
    name: "two threats",
    text: "Two free points would each complete a square of yours, and none completes one of your \
        opponent's. Only one can be blocked: take the other.",
};

pub(super) const DEFENCE: Lemma = Lemma {
    name: "defence",
    text: "Your opponent cannot complete a square in time, for one of two reasons. Either block \
        each point that would complete one. Then only two such points at once can beat you, which \
        takes two squares free of your points, and five points of your opponent's in all. Or give \
        each square that is free of your points the weight 1, doubled for each corner that your \
        opponent owns. If the total is below 16 at your turn, always taking the point with the \
        most weight through it keeps it so, and a whole square alone would weigh 16 (Erdos and \
        Selfridge, 1973).",
};

pub(super) const FORCING_LINES: Lemma = Lemma {
    name: "forcing lines",
    text: "Turning and scaling the plane maps squares to squares, so the first two moves may be \
        called 0 and 1. In each line every move but the last threatens to complete a square, and \
        the opponent, who has no threat, must block it. The last move makes two threats. The line \
        for any other reply can be disturbed only by a point that it uses, or by one that lies on \
        a square with two of the opponent's points, and each of those has a line of its own.",
};
