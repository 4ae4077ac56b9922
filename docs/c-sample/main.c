/* Finds a path, and plays sentry.gridwright: the game moves the hero, answers the sentry, and records the run.
 *
 *     cc -std=c99 main.c $(pkg-config --cflags --libs gridwright) -o sample
 *     ./sample sentry.gridwright sentry.gwrun
 */
#include <gridwright/gridwright.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Game {
    uint32_t animation; /* The action that is playing, or 0. */
    int framesLeft;
} Game;

static void check(gw_status status) {
    if (status == GW_OK) return;
    fprintf(stderr, "%s\n", gw_last_error());
    exit(EXIT_FAILURE);
}

static FILE* openFile(const char* path, const char* mode) {
    FILE* file = fopen(path, mode);
    if (file) return file;
    perror(path);
    exit(EXIT_FAILURE);
}

static void findPath(void) {
    const float costs[] = {1, 0, 1, 1, 0, 1, 1, 3, 1};
    gw_map map;
    gw_pathfinder pathfinder;
    gw_path path;
    check(gw_map_create(3, 3, costs, GW_DIAGONAL_NEVER, GW_STEP_ENTER, &map));
    check(gw_pathfinder_create(map, NULL, &pathfinder));
    check(gw_pathfinder_find(pathfinder, (gw_cell){0, 0}, (gw_cell){2, 0}, 0, &path));
    printf("a path of cost %g:", path.cost);
    for (int32_t i = 0; i < path.count; ++i)
        printf(" %" PRId32 ",%" PRId32, path.cells[i].x, path.cells[i].y);
    printf("\n");
    check(gw_pathfinder_destroy(pathfinder));
    check(gw_map_destroy(map));
}

static gw_status isFriend(void* user, const gw_call* call, const char** answer) {
    (void)user;
    (void)call;
    *answer = "true";
    return GW_OK;
}

/* An action only begins here. The game's loop finishes it. */
static gw_status animate(void* user, const gw_call* call, const char** answer) {
    Game* game = user;
    (void)answer;
    printf("the game plays %s\n", call->arguments);
    game->animation = call->action;
    game->framesLeft = 20;
    return GW_OK;
}

static void writeRecording(void* file, const char* bytes, size_t size) {
    fwrite(bytes, 1, size, file);
    fflush(file);
}

static void play(gw_simulation simulation, Game* game) {
    gw_agent hero;
    check(gw_simulation_find_agent(simulation, "hero", &hero));
    for (int frame = 1; frame <= 150; ++frame) {
        const gw_event* events;
        size_t count;
        check(gw_simulation_set_pose(simulation, hero, (gw_point){(float)frame / 16, 1}, (gw_point){1, 0}));
        if (game->animation != 0 && --game->framesLeft == 0) {
            check(gw_simulation_finish_action(simulation, game->animation, NULL));
            game->animation = 0;
        }
        check(gw_simulation_tick(simulation, 0));
        check(gw_simulation_events(simulation, &events, &count));
        for (size_t i = 0; i < count; ++i) {
            if (events[i].kind == GW_EVENT_ENTERED) printf("the %s enters %s\n", events[i].text, events[i].name);
            if (events[i].kind == GW_EVENT_ERROR) printf("error: %s\n", events[i].text);
        }
    }
}

int main(int argc, char** argv) {
    static char text[1 << 16];
    Game game = {0, 0};
    gw_simulation simulation, loaded;
    const uint8_t* save;
    uint64_t hash, loadedHash;
    if (argc != 3) {
        fprintf(stderr, "Usage: sample SCENARIO RECORDING\n");
        return EXIT_FAILURE;
    }
    findPath();

    FILE* scenario = openFile(argv[1], "rb");
    size_t size = fread(text, 1, sizeof text, scenario);
    fclose(scenario);
    FILE* recording = openFile(argv[2], "wb");
    check(gw_simulation_create(text, size, &simulation));
    check(gw_simulation_define(simulation, "isFriend", isFriend, NULL));
    check(gw_simulation_define(simulation, "animate", animate, &game));
    check(gw_simulation_record(simulation, writeRecording, recording));
    check(gw_simulation_tick(simulation, 0));
    play(simulation, &game);

    check(gw_simulation_save(simulation, &save, &size));
    check(gw_simulation_load(save, size, &loaded));
    check(gw_simulation_hash(simulation, &hash));
    check(gw_simulation_hash(loaded, &loadedHash));
    printf("the loaded game is %s\nhash %016" PRIx64 "\n", hash == loadedHash ? "the same" : "different", hash);

    check(gw_simulation_destroy(loaded));
    check(gw_simulation_destroy(simulation));
    fclose(recording);
    return EXIT_SUCCESS;
}
