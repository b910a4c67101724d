/*
 * betza: the legal moves of any chess variant. C99 or C++.
 *
 * Names start with btz_, since every name in a header that betza generates starts with betza_.
 *
 * Errors   A call that can fail returns a btz_status, and stores its result through its last
 *          arguments. If it fails, btz_error_message says why, the position is as it was, and an
 *          object that it would have made is NULL.
 * Pointers NULL is an error unless a comment allows it. Any other pointer must be to a live object
 *          of its type that no other argument overlaps. Strings are UTF-8, and end in NUL.
 * Buffers  `buffer` has room for `capacity` items, and may be NULL if that is 0. The result's count
 *          or length is stored even if it does not fit. A text needs one byte more, for its NUL.
 * Numbers  Cells, sides and types of piece are numbered from 0, as in betza's exports.
 */

#ifndef BTZ_H
#define BTZ_H

/* Written by cbindgen. Do not edit it. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A flag: go on without the rules of a diagram or a variants.ini that betza does not play.
#define BTZ_IGNORE_UNPLAYED 1

// No cell, side or type.
#define BTZ_NONE -1

// The most legal moves that a position of any game can have.
#define BTZ_MAX_MOVES 65536

// The notation that fits every game: e2-e4, e7-e8=Q.
#define BTZ_NOTATION_OWN 0

// As Fairy-Stockfish writes UCI: e2e4, e7e8q.
#define BTZ_NOTATION_UCI 1

// As Fairy-Stockfish writes SAN: e4, e8=Q+.
#define BTZ_NOTATION_SAN 2

// How a call went. A later release may add codes.
enum btz_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    BTZ_OK = 0,
    // NULL, a string that is not UTF-8, or a number that is out of range.
    BTZ_BAD_ARGUMENT = 1,
    // The game cannot be found, read or played.
    BTZ_BAD_GAME = 2,
    // The text is not a FEN of this game.
    BTZ_BAD_FEN = 3,
    // The text is not written as a move of this game.
    BTZ_NOT_A_MOVE = 4,
    // The text could be several legal moves.
    BTZ_AMBIGUOUS_MOVE = 5,
    // The move is not legal in this position.
    BTZ_ILLEGAL_MOVE = 6,
    // No move has been played.
    BTZ_NOTHING_TO_UNDO = 7,
    // The result does not fit. Its length has been stored.
    BTZ_SHORT_BUFFER = 8,
    // The moves of a position, or a depth, pass a limit.
    BTZ_PAST_LIMIT = 9,
    // A bug in betza. The position that met it can only be freed.
    BTZ_INTERNAL_ERROR = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum btz_status btz_status;
#else
typedef int32_t btz_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A compiled game. It never changes, so threads may share it.
typedef struct btz_game btz_game;

// A position, with the moves played since it was set up. While a call has it without `const`,
// no other thread may use it.
typedef struct btz_position btz_position;

// A piece of some side.
typedef struct {
    int side;
    int type;
} btz_piece;

// A move. Equal numbers are the same move of a position. A later release may give other
// numbers, so store a move as text.
typedef uint64_t btz_move;

// How a game stands. In a set of sides, side `n` is the bit `1u << n`.
typedef struct {
    // Whether the game is over, which it is just if there is no legal move.
    bool is_over;
    // Whether it goes on, but a result could be claimed, as by repetition.
    bool can_claim;
    // The winners of that result or claim. A draw has none.
    uint32_t winners;
    // The sides that have too little to win. If all have, a draw could be claimed for that.
    uint32_t insufficient;
    // "checkmate", "stalemate", a rule's name, or "". It lasts as long as the position.
    const char *reason;
} btz_outcome;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed, or "". It lasts until the next one fails.
const char *btz_error_message(void);

// The library's release, such as "0.1.0".
const char *btz_version(void);

// Compiles a built-in game, such as "xiangqi".
btz_status btz_game_built_in(const char *name, btz_game **game);

// Loads a .betza file, an Interactive Diagram, a variants.ini, or a `tables` or `json` export.
// `variant` picks one game of several, and may be NULL. `flags` is 0 or BTZ_IGNORE_UNPLAYED.
btz_status btz_game_from_file(const char *path,
                              const char *variant,
                              uint32_t flags,
                              btz_game **game);

// The same for the text of a file. It can import only what is built in, so it reads no file.
btz_status btz_game_from_text(const char *text,
                              const char *variant,
                              uint32_t flags,
                              btz_game **game);

// Loads the bytes of a `tables` export, after checking them. They are not needed afterwards.
btz_status btz_game_from_tables(const void *bytes, size_t size, btz_game **game);

// Frees a game and its names, or does nothing for NULL. Its positions can still be used.
void btz_game_free(btz_game *game);

// The game's name. This and the other names last as long as the game.
btz_status btz_game_name(const btz_game *game, const char **name);

// How many cells the board has.
btz_status btz_cell_count(const btz_game *game, int *count);

// How many sides play. They are numbered in the order of play.
btz_status btz_side_count(const btz_game *game, int *count);

// How many types of piece there are.
btz_status btz_type_count(const btz_game *game, int *count);

// A cell's name, such as "e4".
btz_status btz_cell_name(const btz_game *game, int cell, const char **name);

// A side's name, such as "white".
btz_status btz_side_name(const btz_game *game, int side, const char **name);

// A type's name, such as "queen".
btz_status btz_type_name(const btz_game *game, int type, const char **name);

// A type's label in moves, such as "Q" or "+P". Types may share one.
btz_status btz_type_label(const btz_game *game, int type, const char **label);

// The cell with a name. If there is none, that is BTZ_BAD_ARGUMENT.
btz_status btz_find_cell(const btz_game *game, const char *name, int *cell);

// The position that a FEN describes, or the start position if `fen` is NULL.
btz_status btz_position_new(const btz_game *game, const char *fen, btz_position **position);

// A copy, which can take back the same moves.
btz_status btz_position_clone(const btz_position *position, btz_position **clone);

// Frees a position, or does nothing for NULL.
void btz_position_free(btz_position *position);

// Writes the FEN. `length` may be NULL.
btz_status btz_fen(const btz_position *position, char *buffer, size_t capacity, size_t *length);

// The side to move.
btz_status btz_turn(const btz_position *position, int *side);

// The piece on a cell. For an empty cell both of its fields are BTZ_NONE.
btz_status btz_piece_at(const btz_position *position, int cell, btz_piece *piece);

// How many pieces of a type a side has in hand.
btz_status btz_in_hand(const btz_position *position, int side, int type, int *count);

// A hash of the pieces, hands, counters, turn and rights. A later release may give another.
btz_status btz_hash(const btz_position *position, uint64_t *hash);

// Whether the side to move is in check.
btz_status btz_in_check(btz_position *position, bool *check);

// Lists the legal moves, each once and in no set order. A finished game has none.
btz_status btz_legal_moves(btz_position *position,
                           btz_move *buffer,
                           size_t capacity,
                           size_t *count);

// Plays a move if it is legal here. Any number may be tried, such as one from a hash table.
btz_status btz_play(btz_position *position, btz_move move);

// Takes back the last move.
btz_status btz_undo(btz_position *position);

// Counts the lines of play of `depth` plies, on this thread.
btz_status btz_perft(btz_position *position, int depth, uint64_t *nodes);

// The cell where the piece starts, or BTZ_NONE for a drop or a pass.
int btz_move_from(btz_move move);

// The cell where the piece ends, or BTZ_NONE for a pass.
int btz_move_to(btz_move move);

// The type that the moving piece becomes, or BTZ_NONE.
int btz_move_promotion(btz_move move);

// The type that is dropped from the hand, or BTZ_NONE.
int btz_move_drop(btz_move move);

// Lists the cells that a legal move takes pieces off on its way or en passant, in rising order.
// The cell where it ends is not among them, nor are those of a rule's effect, such as a blast.
btz_status btz_move_victims(btz_position *position,
                            btz_move move,
                            int *buffer,
                            size_t capacity,
                            size_t *count);

// Writes a legal move in one of the BTZ_NOTATION forms. `length` may be NULL.
btz_status btz_move_text(btz_position *position,
                         btz_move move,
                         int notation,
                         char *buffer,
                         size_t capacity,
                         size_t *length);

// Reads a legal move in any of those forms, or in long algebraic notation.
btz_status btz_parse_move(btz_position *position, const char *text, btz_move *move);

// Judges the position. Repetition counts the moves played since it was set up.
btz_status btz_judge(btz_position *position, btz_outcome *outcome);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BTZ_H */
