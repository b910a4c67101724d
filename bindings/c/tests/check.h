/* What the tests share. They run in a folder that holds the files of exports/main.rs. */
#ifndef CHECK_H
#define CHECK_H

#include <betza.h>
#include <string.h>

#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
/* The queen is a king of draughts, which jumps up to three times. */
#define JUMPERS "game jumpers extends chess\npiece Q = mFcafmFcafmacafmFcafmacafmacafmF"
#define THREE_JUMPS "k7/8/5p2/8/3p4/8/1p6/Q6K w - - 0 1"

#define CHECK(condition) check(condition, __FILE__, __LINE__, #condition)
#define OK(call) CHECK((call) == BTZ_OK)
#define SAME(text, expected) CHECK(strcmp(text, expected) == 0)
/* The call gives this status, and a message that has these words. */
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(btz_error_message(), words))

enum { ROOM = 512 };

void check(bool holds, const char *file, int line, const char *condition);

btz_game *built_in(const char *name);
btz_game *from_text(const char *text);
/* It frees the game, so every test shows that a position outlives it. */
btz_position *set_up(btz_game *game, const char *fen);
btz_move parsed(btz_position *position, const char *text);
/* Plays moves that have spaces between them. */
void play(btz_position *position, const char *line);
bool has_fen(const btz_position *position, const char *fen);
uint64_t hash_of(const btz_position *position);
uint64_t perft(btz_position *position, int depth);

void test_games(void);
void test_counts(void);
void test_moves(void);
void test_outcomes(void);
void test_errors(void);
void test_legality(void);
void test_threads(void);

#endif
