#include "pf-machine.h"

#include "pf-amiga.h"
#include "pf-megadrive.h"

const PfMachine *const pf_machines[] = { &pf_amiga, &pf_megadrive, NULL };

const PfMachine *
pf_machine_find (const char *id)
{
  for (const PfMachine *const *machine = pf_machines; *machine != NULL; machine++)
    if (g_ascii_strcasecmp ((*machine)->id, id) == 0)
      return *machine;
  return NULL;
}

uint32_t
pf_machine_rgb (const PfMachine *machine, uint16_t word)
{
  uint32_t rgb = 0;

  for (int channel = 0; channel < 3; channel++)
    rgb = rgb << 8
          | machine->channel_levels[word >> machine->channel_shifts[channel]
                                    & ((1 << machine->channel_bits) - 1)];
  return rgb;
}

uint16_t
pf_machine_color (const PfMachine *machine, uint32_t rgb)
{
  uint16_t word = 0;

  for (int channel = 0; channel < 3; channel++)
    word |= (rgb >> (16 - 8 * channel) & 0xFF) >> (8 - machine->channel_bits)
                                                      << machine->channel_shifts[channel];
  return word;
}

uint32_t
pf_machine_range_rgb (const PfMachine *machine, PfColorRange range, int32_t value)
{
  const gboolean half = range.count == PF_MAX_COLORS && value >= PF_MAX_COLORS / 2;
  const uint16_t word =
      pf_palette_get (range.palette, range.first + value - (half ? PF_MAX_COLORS / 2 : 0));

  return pf_machine_rgb (machine, half ? (word >> 1) & 0x777 : word);
}
