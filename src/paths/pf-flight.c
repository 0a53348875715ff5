#include "pf-flight.h"

typedef struct
{
  const PfCompiledWave *compiled;
  PfFlight *flight;
  PfEngine engine;
} Recorder;

static PfWordOrigin
origin_at (const PfCompiledWave *compiled, uint16_t address)
{
  return address < g_bytes_get_size (compiled->bytes) ? compiled->origins[address / 2]
                                                      : (PfWordOrigin){ .step = PF_NO_STEP };
}

static void
note_command (gpointer data, guint slot, uint16_t address)
{
  const Recorder *recorder = data;
  const PfWordOrigin origin = origin_at (recorder->compiled, address);
  const PfCue cue = { recorder->engine.tick, slot, recorder->engine.memory[address], origin.table,
                      origin.step };

  if (origin.step != PF_NO_STEP && recorder->flight->cues->len < PF_MAX_CUES)
    g_array_append_val (recorder->flight->cues, cue);
}

static void
note_turns (const Recorder *recorder, PfTurn *turns)
{
  for (int i = 0; i < PF_SLOTS; i++)
    {
      const PfSlot *slot = &recorder->engine.slots[i];
      const PfWordOrigin origin = origin_at (recorder->compiled, slot->pc);

      turns[i] = (PfTurn){ *slot, origin.table, origin.step };
    }
}

PfFlight *
pf_flight_new_tracked (const PfCompiledWave *compiled, const PfPoint *track, guint length,
                       int32_t max_ticks)
{
  PfFlight *flight = g_new0 (PfFlight, 1);
  g_autofree Recorder *recorder = g_new (Recorder, 1);
  g_autoptr (GArray) turns = g_array_sized_new (FALSE, FALSE, sizeof *flight->turns, 512);

  recorder->compiled = compiled;
  recorder->flight = flight;
  flight->cues = g_array_new (FALSE, FALSE, sizeof (PfCue));
  pf_engine_load (&recorder->engine, g_bytes_get_data (compiled->bytes, NULL),
                  g_bytes_get_size (compiled->bytes));
  for (int32_t tick = 0; tick <= max_ticks + 1 && !flight->ended; tick++)
    {
      if (tick > 0)
        flight->ended = !pf_engine_tick_watched (
            &recorder->engine, track[MIN ((guint) tick, length - 1)], note_command, recorder);
      g_array_set_size (turns, tick + 1);
      note_turns (recorder, (PfTurn *) turns->data + (gsize) tick * PF_SLOTS);
    }
  flight->ticks = (int32_t) turns->len - 2;
  flight->turns = g_array_steal (turns, NULL);
  return flight;
}

PfFlight *
pf_flight_new (const PfCompiledWave *compiled, PfPoint ship, int32_t max_ticks)
{
  return pf_flight_new_tracked (compiled, &ship, 1, max_ticks);
}

void
pf_flight_free (PfFlight *flight)
{
  if (flight == NULL)
    return;
  g_array_unref (flight->cues);
  g_free (flight->turns);
  g_free (flight);
}

const PfTurn *
pf_flight_at (const PfFlight *flight, int32_t tick, guint slot)
{
  static const PfTurn empty = { .step = PF_NO_STEP };

  return tick >= 0 && tick <= flight->ticks + 1 && slot < PF_SLOTS ? &flight->turns[tick][slot]
                                                                   : &empty;
}
