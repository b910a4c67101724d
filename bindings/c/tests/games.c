/* Each way to load a game, and its names. */
#include <stdio.h>

#include "check.h"

static const char TWO_VARIANTS[] = "[one:chess]\n[two:chess]\ndoubleStep = false\n";
static const char UNPLAYED[] = "[boom:chess]\nblastOnCapture = true\n";

static uint64_t first_moves(btz_game *game) {
    btz_position *position = set_up(game, NULL);
    uint64_t count = perft(position, 1);
    btz_position_free(position);
    return count;
}

static void texts(void) {
    btz_game *game;
    OK(btz_game_from_text(TWO_VARIANTS, "two", 0, &game));
    CHECK(first_moves(game) == 12);
    FAILS(btz_game_from_text(TWO_VARIANTS, NULL, 0, &game), BTZ_BAD_GAME, "argument `variant`");
    CHECK(game == NULL);

    FAILS(btz_game_from_text(UNPLAYED, NULL, 0, &game), BTZ_BAD_GAME, "BTZ_IGNORE_UNPLAYED");
    OK(btz_game_from_text(UNPLAYED, NULL, BTZ_IGNORE_UNPLAYED, &game));
    CHECK(first_moves(game) == 20);

    const char *faulty = "game g extends chess\npiece R = fmWfcP";
    FAILS(btz_game_from_text(faulty, NULL, 0, &game), BTZ_BAD_GAME, "<text>:2:16");
    FAILS(btz_game_built_in("shoogi", &game), BTZ_BAD_GAME, "`shogi`");
}

static void files(void) {
    btz_game *game;
    FILE *file = fopen("two.ini", "w");
    CHECK(file && fputs(TWO_VARIANTS, file) >= 0 && fclose(file) == 0);
    OK(btz_game_from_file("two.ini", "two", 0, &game));
    CHECK(first_moves(game) == 12);
    OK(btz_game_from_file("shogi.tables", NULL, 0, &game));
    CHECK(first_moves(game) == 30);
    FAILS(btz_game_from_file("absent.betza", NULL, 0, &game), BTZ_BAD_GAME, "absent.betza");
}

static void tables(void) {
    static unsigned char bytes[1 << 20];
    btz_game *game;
    FILE *file = fopen("shogi.tables", "rb");
    CHECK(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    CHECK(feof(file) && fclose(file) == 0);

    OK(btz_game_from_tables(bytes, size, &game));
    CHECK(first_moves(game) == 30);
    FAILS(btz_game_from_tables(bytes, size - 1, &game), BTZ_BAD_GAME, "cut short");
    FAILS(btz_game_from_tables(bytes, 0, &game), BTZ_BAD_GAME, "not a tables file");
    FAILS(btz_game_from_tables(bytes, SIZE_MAX, &game), BTZ_BAD_ARGUMENT, "`size`");
    bytes[size / 2] ^= 1;
    FAILS(btz_game_from_tables(bytes, size, &game), BTZ_BAD_GAME, "altered");
}

static void names(void) {
    btz_game *game = built_in("capablanca");
    btz_position *position;
    btz_piece piece;
    const char *name;
    int cells, sides, types, cell;
    OK(btz_game_name(game, &name));
    SAME(name, "capablanca");
    OK(btz_cell_count(game, &cells));
    OK(btz_side_count(game, &sides));
    OK(btz_type_count(game, &types));
    CHECK(cells == 80 && sides == 2 && types == 8);

    OK(btz_position_new(game, NULL, &position));
    OK(btz_find_cell(game, "e8", &cell));
    OK(btz_cell_name(game, cell, &name));
    SAME(name, "e8");
    OK(btz_piece_at(position, cell, &piece));
    OK(btz_side_name(game, piece.side, &name));
    SAME(name, "black");
    OK(btz_type_name(game, piece.type, &name));
    SAME(name, "queen");
    OK(btz_type_label(game, piece.type, &name));
    SAME(name, "Q");

    OK(btz_find_cell(game, "j4", &cell));
    OK(btz_piece_at(position, cell, &piece));
    CHECK(piece.side == BTZ_NONE && piece.type == BTZ_NONE);
    btz_position_free(position);
    btz_game_free(game);
}

void test_games(void) {
    SAME(btz_version(), VERSION);
    texts();
    files();
    tables();
    names();
}
