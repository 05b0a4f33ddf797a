#version 460
// Of the rooms in view, lists and clears the windows that get rays. Under a budget, a first launch only sums the windows at
// each level of urgency. It also clears the last frame's light from moving lamps.
#include "common/bindings.glsl"
#define ARGS uint // whether this launch only sums
#include "common/launch.glsl"
#include "interiors/relighting.glsl"

// The share of the windows of one urgency that the budget leaves room for. Those that cannot wait take at most three
// quarters of it from the others.
float share_relit(uint urgency) {
    Uints sums = Uints(interiors.view.list_counts);
    float budget = float(interiors.host.relight_budget * SHARING_RUN), left = max(budget - float(sums.at[FIRST_URGENCY + URGENCIES - 1u]), 0.25 * budget);
    for (uint above = URGENCIES - 2u; above > urgency; above--) left -= float(sums.at[FIRST_URGENCY + above]);
    return urgency == URGENCIES - 1u ? 1.0 : left / float(sums.at[FIRST_URGENCY + urgency]);
}

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    GpuRoom room = room_at(Uints(interiors.view.seen_rooms).at[thread]);
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    MutableUints counts = MutableUints(interiors.view.list_counts);
    for (uint entry = 0u; entry < room.window_count; entry++) {
        uint window = window_of(room, entry);
        if (lights.at[window].passing != uvec2(0u)) lights.at[window].passing = uvec2(0u);
        Leader leader = leader_of(window);
        uint fresh = fresh_epoch(leader), age = light_age(lights.at[leader.window].epoch, fresh);
        if (age == 0u) continue;
        uint urgency = urgency_of(leader, age);
        if (args != 0u) {
            atomicAdd(counts.at[FIRST_URGENCY + urgency], SHARING_RUN / max(leader.members, 1u));
        } else if (unit_float(hash(leader.window, interiors.stamp)) < share_relit(urgency) && atomicExchange(lights.at[leader.window].epoch, fresh) != fresh) {
            GpuWindowLight dark = {};
            set_found_light(leader.window, dark);
            MutableUints(interiors.view.stale_windows).at[atomicAdd(counts.at[LIST_WINDOWS], 1u)] = leader.window;
        }
    }
}
