/* Gridwright's C interface: maps, searches, charts and simulations, behind handles. C99. MIT licence.
 *
 * Errors. Each function gives GW_OK or the kind of fault, and gw_last_error() gives the cause. A call that fails
 * changes nothing. A handle that was destroyed, or that is of another kind, gives GW_BAD_HANDLE.
 *
 * Memory. Text is UTF-8 and ends with a zero. What a function hands back belongs to the library, and is valid until
 * the next call with the same handle, unless its comment says otherwise.
 *
 * Threads. Different handles may be used on different threads at once, and any number of pathfinders may search one
 * map, even while it is edited. A call on any other handle that is in use, on another thread or in a callback, gives
 * GW_BUSY.
 */
#ifndef GRIDWRIGHT_GRIDWRIGHT_H
#define GRIDWRIGHT_GRIDWRIGHT_H

#include <stddef.h>
#include <stdint.h>

#ifndef GW_API
#define GW_API
#endif

/* In C++, only an enum with a base may hold a wrong number, so that the library can refuse it. */
#ifdef __cplusplus
#define GW_ENUM(name) enum name : int32_t
extern "C" {
#else
#define GW_ENUM(name) enum name
#endif

typedef GW_ENUM(gw_status) {
    GW_OK,
    GW_BAD_HANDLE,
    GW_BAD_ARGUMENT,
    GW_BAD_DATA, /* A scenario, chart or save game cannot be read. */
    GW_BUSY,
    GW_NO_MEMORY,
    GW_FAILED
} gw_status;

/* The cause of this thread's latest fault. */
GW_API const char* gw_last_error(void);
/* As in "0.2.0". */
GW_API const char* gw_version(void);

/* A handle of zero is never valid. */
typedef struct gw_map { uint64_t id; } gw_map;
typedef struct gw_pathfinder { uint64_t id; } gw_pathfinder;
typedef struct gw_chart { uint64_t id; } gw_chart;
typedef struct gw_simulation { uint64_t id; } gw_simulation;

typedef struct gw_cell { int32_t x, y; } gw_cell;
/* In cells. On a map of squares, a cell's centre has whole coordinates. */
typedef struct gw_point { float x, y; } gw_point;

/* Maps */

typedef GW_ENUM(gw_diagonal) {
    GW_DIAGONAL_NEVER,
    GW_DIAGONAL_NO_CORNER_CUTTING,
    GW_DIAGONAL_ONE_CORNER,
    GW_DIAGONAL_ALWAYS
} gw_diagonal;

/* A step costs its length times the mean of both cells' costs, or times the cost of the cell that it enters. */
typedef GW_ENUM(gw_step_cost) { GW_STEP_MEAN, GW_STEP_ENTER } gw_step_cost;

/* `costs` has a number for each cell, row by row: 0 for a wall, or 0.01 to 1000. NULL makes each cell cost 1.
 * Costs are rounded to hundredths, and a map has room for at least 87 different ones at a time. */
GW_API gw_status gw_map_create(int32_t width, int32_t height, const float* costs, gw_diagonal diagonal,
                               gw_step_cost step_cost, gw_map* map);
/* Takes the text of a .gridwright file. */
GW_API gw_status gw_map_from_scenario(const char* text, size_t size, gw_map* map);
/* Its pathfinders go on working, on the map as it was. */
GW_API gw_status gw_map_destroy(gw_map map);
GW_API gw_status gw_map_size(gw_map map, int32_t* width, int32_t* height);
GW_API gw_status gw_map_get_cost(gw_map map, gw_cell cell, float* cost);
/* Gives a rectangle of cells one cost. The map's pathfinders see it in their next search. */
GW_API gw_status gw_map_set_cost(gw_map map, gw_cell corner, int32_t width, int32_t height, float cost);
/* A .gridwright file that holds the map, for the editor. */
GW_API gw_status gw_map_to_scenario(gw_map map, const char** text);

/* Searches */

typedef enum gw_outcome {
    GW_PATH_FOUND,
    GW_PATH_PARTIAL, /* It ends at the nearest cell to the goal that can be reached. */
    GW_PATH_NONE
} gw_outcome;

/* Flags for gw_pathfinder_find. */
enum {
    GW_FIND_PARTIAL = 1,   /* Where the goal cannot be reached, give a partial path. */
    GW_FIND_WAYPOINTS = 2, /* Give only the cells at which the path may turn. */
    GW_FIND_COST_ONLY = 4  /* Give no cells. */
};

typedef struct gw_path {
    const gw_cell* cells; /* From the start to the end. */
    const char* reason;   /* Why there is no whole path, or else empty. */
    double cost;
    int64_t expanded;
    int32_t count;
    gw_outcome outcome;
} gw_path;

/* `algorithm` is a name of the command line's, such as "astar". NULL is "auto", the fastest exact one. */
GW_API gw_status gw_pathfinder_create(gw_map map, const char* algorithm, gw_pathfinder* pathfinder);
GW_API gw_status gw_pathfinder_destroy(gw_pathfinder pathfinder);
/* Prepares now for many queries. Otherwise "auto" prepares a little in each query, once that pays. */
GW_API gw_status gw_pathfinder_prepare(gw_pathfinder pathfinder);
/* Finding no path is no fault: see `path->outcome`. */
GW_API gw_status gw_pathfinder_find(gw_pathfinder pathfinder, gw_cell start, gw_cell goal, uint32_t flags,
                                    gw_path* path);

/* Charts, each with a clock of its own */

typedef enum gw_chart_event_kind {
    GW_CHART_ENTERED, /* `text` is the state. */
    GW_CHART_EXITED,
    GW_CHART_LOG,
    GW_CHART_ERROR,
    GW_CHART_FINISHED
} gw_chart_event_kind;

typedef struct gw_chart_event {
    const char* text;
    gw_chart_event_kind kind;
} gw_chart_event;

/* Both enter the initial states. The second takes a chart of a .gridwright file: with no name, its only one.
 * A chart with mistakes still runs, and its first events name them. */
GW_API gw_status gw_chart_from_scxml(const char* text, size_t size, uint64_t seed, gw_chart* chart);
GW_API gw_status gw_chart_from_scenario(const char* text, size_t size, const char* name, uint64_t seed,
                                        gw_chart* chart);
GW_API gw_status gw_chart_copy(gw_chart chart, gw_chart* copy);
GW_API gw_status gw_chart_destroy(gw_chart chart);
/* Runs until the chart is idle. `json` is the event's data, or NULL. */
GW_API gw_status gw_chart_send(gw_chart chart, const char* event, const char* json);
/* Lets time pass, so that delayed events arrive. */
GW_API gw_status gw_chart_advance(gw_chart chart, double seconds);
/* What the latest call that made or ran the chart did. */
GW_API gw_status gw_chart_events(gw_chart chart, const gw_chart_event** events, size_t* count);
/* The active states, in document order. */
GW_API gw_status gw_chart_states(gw_chart chart, const char* const** states, size_t* count);
GW_API gw_status gw_chart_get_variable(gw_chart chart, const char* name, const char** json);
/* Runs until the chart is idle, since the value may open a guard. */
GW_API gw_status gw_chart_set_variable(gw_chart chart, const char* name, const char* json);

/* Simulations */

/* Zero is no agent. An id is never given to another agent of the same run. */
typedef uint32_t gw_agent;

/* Takes the text of a .gridwright file. No script has run yet. */
GW_API gw_status gw_simulation_create(const char* text, size_t size, gw_simulation* simulation);
GW_API gw_status gw_simulation_destroy(gw_simulation simulation);
/* Runs one tick of up to a second. With 0 it lasts the scenario's step. The first call first runs the scripts. */
GW_API gw_status gw_simulation_tick(gw_simulation simulation, double seconds);

typedef enum gw_result { GW_PLAYING, GW_WON, GW_LOST } gw_result;

typedef struct gw_simulation_info {
    int64_t tick;
    double time; /* In seconds, as `step` is. */
    double step; /* The scenario's. */
    uint32_t agents;
    int32_t width, height; /* Of the map. */
    gw_result result;
} gw_simulation_info;

GW_API gw_status gw_simulation_get_info(gw_simulation simulation, gw_simulation_info* info);
/* Equal for equal runs, on every platform. */
GW_API gw_status gw_simulation_hash(gw_simulation simulation, uint64_t* hash);

/* Reading a simulation. The names in these structs last as long as the simulation, or until it is restored. */

typedef struct gw_agent_state {
    const char* type;
    const char* state; /* The first active atomic state of its chart, or empty. */
    gw_point position;
    gw_point heading; /* A unit vector. */
    gw_agent id;
    int32_t team;
    float health;
    uint32_t colour; /* 0xRRGGBB */
} gw_agent_state;

typedef struct gw_terrain {
    const char* name;
    float cost; /* 0 for a wall. */
    uint32_t colour;
} gw_terrain;

typedef GW_ENUM(gw_door_state) { GW_DOOR_OPEN, GW_DOOR_CLOSING, GW_DOOR_SHUT, GW_DOOR_LOCKED } gw_door_state;

typedef struct gw_door {
    const char* name;
    const gw_cell* cells;
    int32_t count;
    gw_door_state state;
} gw_door;

typedef struct gw_object {
    const char* name;
    gw_cell cell;
} gw_object;

/* All living agents. */
GW_API gw_status gw_simulation_agents(gw_simulation simulation, const gw_agent_state** agents, size_t* count);
/* The living agent that the scenario places under that name. */
GW_API gw_status gw_simulation_find_agent(gw_simulation simulation, const char* name, gw_agent* agent);
/* `cells` has, row by row, each cell's position in `terrains`. */
GW_API gw_status gw_simulation_terrain(gw_simulation simulation, const uint8_t** cells, const gw_terrain** terrains,
                                       size_t* terrain_count);
/* One cell's, without reading the whole map. */
GW_API gw_status gw_simulation_terrain_at(gw_simulation simulation, gw_cell cell, gw_terrain* terrain);
GW_API gw_status gw_simulation_doors(gw_simulation simulation, const gw_door** doors, size_t* count);
/* The level's objects that no script has removed. */
GW_API gw_status gw_simulation_objects(gw_simulation simulation, const gw_object** objects, size_t* count);
/* A variable of an agent's brain, or else of the named chart, or else, with 0 and NULL, of the scripts. */
GW_API gw_status gw_simulation_get_variable(gw_simulation simulation, gw_agent agent, const char* chart,
                                            const char* name, const char** json);
GW_API gw_status gw_simulation_get_stat(gw_simulation simulation, gw_agent agent, const char* name, double* value);

/* Events. Each comment names the members that are set, and `agent` is set wherever there is one. */

typedef enum gw_event_kind {
    GW_EVENT_LOG,              /* text */
    GW_EVENT_ERROR,            /* text, with the place in the script or chart */
    GW_EVENT_MESSAGE,          /* name, text: its data as JSON */
    GW_EVENT_AGENT,            /* name, such as "seen" or "arrived"; text: its data as JSON */
    GW_EVENT_ENTERED,          /* name: the state; text: the chart */
    GW_EVENT_EXITED,           /* the same */
    GW_EVENT_SPAWNED,          /* name: the type; position; number: the tag of gw_simulation_spawn */
    GW_EVENT_REMOVED,          /* name: the type; position */
    GW_EVENT_SPEECH,           /* text */
    GW_EVENT_SOUND,            /* name, position */
    GW_EVENT_DOOR,             /* name; text: "open", "closing", "shut" or "locked" */
    GW_EVENT_TERRAIN,          /* name; position: the cell's centre */
    GW_EVENT_OBJECT_REMOVED,   /* name */
    GW_EVENT_ACTION_CANCELLED, /* name: the function; number: the action */
    GW_EVENT_ENDED             /* name: "won" or "lost"; text */
} gw_event_kind;

typedef struct gw_event {
    const char* name;
    const char* text;
    gw_point position;
    gw_agent agent;
    uint32_t number;
    gw_event_kind kind;
} gw_event;

/* What happened in the latest gw_simulation_tick, in order. They are valid until the next tick or restore or,
 * inside a gw_function, until that returns. */
GW_API gw_status gw_simulation_events(gw_simulation simulation, const gw_event** events, size_t* count);

/* Changing a simulation. Each change takes effect at the start of the next tick, in order, and is recorded. */

/* The game moves this agent from now on, until it is released. A heading of 0, 0 keeps the one that it has. */
GW_API gw_status gw_simulation_set_pose(gw_simulation simulation, gw_agent agent, gw_point position, gw_point heading);
GW_API gw_status gw_simulation_release(gw_simulation simulation, gw_agent agent);
/* Has the agent walk there, in place of its orders. */
GW_API gw_status gw_simulation_move_to(gw_simulation simulation, gw_agent agent, gw_cell cell);
/* "left", "right", "up" and "down" steer the player agents. Any other key is their event "key.NAME". */
GW_API gw_status gw_simulation_key(gw_simulation simulation, const char* key, int32_t down);
/* As a script's post(). Here and below, `json` may be NULL for no value. */
GW_API gw_status gw_simulation_post(gw_simulation simulation, const char* name, const char* json);
/* Sends an event to an agent or, with 0, to the named chart. */
GW_API gw_status gw_simulation_tell(gw_simulation simulation, gw_agent agent, const char* chart, const char* event,
                                    const char* json);
/* `agent` made the sound, or is 0. */
GW_API gw_status gw_simulation_sound(gw_simulation simulation, const char* name, gw_point position, gw_agent agent);
GW_API gw_status gw_simulation_set_terrain(gw_simulation simulation, gw_cell cell, const char* terrain);
GW_API gw_status gw_simulation_set_door(gw_simulation simulation, const char* door, gw_door_state state);
/* `tag` is the game's own number. It comes back in GW_EVENT_SPAWNED, with the new agent. */
GW_API gw_status gw_simulation_spawn(gw_simulation simulation, const char* type, gw_cell cell, uint32_t tag);
GW_API gw_status gw_simulation_remove(gw_simulation simulation, gw_agent agent);
GW_API gw_status gw_simulation_set_variable(gw_simulation simulation, gw_agent agent, const char* chart,
                                            const char* name, const char* json);
GW_API gw_status gw_simulation_set_stat(gw_simulation simulation, gw_agent agent, const char* name, double value);

/* The game's own functions */

typedef struct gw_call {
    const char* function;
    const char* arguments; /* A JSON array. */
    gw_agent agent;        /* Whose code calls, or 0. */
    uint32_t action;       /* For gw_simulation_finish_action. It is 0 unless the function is an action. */
} gw_call;

/* Set `*answer` to the result as JSON, or leave it NULL, and give GW_OK. With any other status the script gets an
 * Error, whose message is `*answer`. The text must outlast the return, and is copied at once. An action gives its
 * result later. In here the simulation can be read and given changes, but any call that ticks, defines, copies,
 * restores, saves, records, bookmarks or destroys gives GW_BUSY. */
typedef gw_status (*gw_function)(void* user, const gw_call* call, const char** answer);

/* The scenario must declare the name. NULL brings its stand-in back. */
GW_API gw_status gw_simulation_define(gw_simulation simulation, const char* name, gw_function function, void* user);
/* Finishing an action that was cancelled does nothing. */
GW_API gw_status gw_simulation_finish_action(gw_simulation simulation, uint32_t action, const char* json);
/* The actions that the game has yet to finish, as after a load or a restore. */
GW_API gw_status gw_simulation_actions(gw_simulation simulation, const gw_call** actions, size_t* count);

/* Rollback, save games and recordings */

/* The copy has the same functions, and does not record. */
GW_API gw_status gw_simulation_copy(gw_simulation simulation, gw_simulation* copy);
/* Puts `simulation` in the state of `copy`. It keeps its functions, and its recording follows. */
GW_API gw_status gw_simulation_restore(gw_simulation simulation, gw_simulation copy);
GW_API gw_status gw_simulation_save(gw_simulation simulation, const uint8_t** bytes, size_t* size);
/* A save game holds its scenario. Define the game's functions again. */
GW_API gw_status gw_simulation_load(const uint8_t* bytes, size_t size, gw_simulation* simulation);

/* Gets the next bytes of a .gwrun file. Write and flush them, so that a crash loses nothing. In here any call on the
 * simulation gives GW_BUSY. */
typedef void (*gw_writer)(void* user, const char* bytes, size_t size);

/* Records from now on. NULL ends the recording. */
GW_API gw_status gw_simulation_record(gw_simulation simulation, gw_writer writer, void* user);
/* Names the latest tick in the recording. */
GW_API gw_status gw_simulation_bookmark(gw_simulation simulation, const char* name);

/* Sweeps */

typedef struct gw_sweep_options {
    double seconds;              /* Of each run, unless its game ends sooner. */
    const char* seeds;           /* As in "1..200". NULL is the scenario's. */
    const char* const* settings; /* Each as in "guard.speed=1,2,3". */
    size_t setting_count;
    const char* const* measures; /* Expressions. */
    size_t measure_count;
    int32_t jobs;                /* Threads. 0 is one for each core. */
} gw_sweep_options;

/* Runs the text of a .gridwright file for every combination of the values and the seeds. `rows` is the JSON of the
 * command line's sweep, and is valid until this thread's next sweep. */
GW_API gw_status gw_sweep(const char* text, size_t size, const gw_sweep_options* options, const char** rows);

#ifdef __cplusplus
}
#endif

#endif
