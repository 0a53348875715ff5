#include "pf-blitter.h"

static unsigned
slots_per_word (const PfBlitter *blitter)
{
  const bool b = blitter->con0 & PF_BLTCON0_USE_B;
  const bool c = blitter->con0 & PF_BLTCON0_USE_C;
  const bool d = blitter->con0 & PF_BLTCON0_USE_D;
  const bool fills = blitter->con1 & (PF_BLTCON1_EXCLUSIVE_FILL | PF_BLTCON1_INCLUSIVE_FILL);

  return 2U + b + (d && (c || fills));
}

static inline uint16_t
choose (uint16_t selector, uint16_t if_set, uint16_t if_clear)
{
  return if_clear ^ (selector & (if_set ^ if_clear));
}

/* @terms holds each bit of the minterm, spread over a word. */
static inline uint16_t
combine (const uint16_t terms[8], uint16_t a, uint16_t b, uint16_t c)
{
  return choose (a, choose (b, choose (c, terms[7], terms[6]), choose (c, terms[5], terms[4])),
                 choose (b, choose (c, terms[3], terms[2]), choose (c, terms[1], terms[0])));
}

static inline uint16_t
shift (uint32_t previous, uint32_t word, unsigned count, bool descending)
{
  return (uint16_t) (descending ? (word << 16 | previous) >> (16 - count)
                                : (previous << 16 | word) >> count);
}

/* The carry after each bit is the parity of all the bits up to it. */
static uint16_t
fill (uint16_t word, bool inclusive, bool *carry)
{
  uint16_t parity = word ^ *carry;

  for (unsigned span = 1; span < 16; span *= 2)
    parity ^= (uint16_t) (parity << span);
  *carry = parity >> 15;
  return inclusive ? parity | word : parity;
}

static inline void
fetch (PfBlitChannel *channel, bool used, PfChipRam ram, int step)
{
  if (!used)
    return;
  channel->data = pf_chip_read (ram, channel->pointer);
  channel->pointer += step;
}

static inline void
end_row (PfBlitChannel *channel, bool used, int step)
{
  if (used)
    channel->pointer = (channel->pointer & ~1U) + (channel->modulo & ~1) * step / 2;
}

static inline uint16_t
mask_at (const PfBlitter *blitter, unsigned word, unsigned words)
{
  return (word == 0 ? blitter->first_word_mask : 0xFFFF)
         & (word == words - 1 ? blitter->last_word_mask : 0xFFFF);
}

static unsigned
rows_of (uint16_t size)
{
  return ((size >> 6) + 1023U) % 1024 + 1;
}

static unsigned
words_of (uint16_t size)
{
  return (size + 63U) % 64 + 1;
}

uint32_t
pf_blitter_cost (const PfBlitter *blitter, uint16_t size)
{
  return rows_of (size) * words_of (size) * slots_per_word (blitter);
}

uint32_t
pf_blitter_run (PfBlitter *blitter, PfChipRam ram, uint16_t size)
{
  /* A copy, which the compiler knows that no write to memory can change. */
  PfBlitter chip = *blitter;
  const unsigned rows = rows_of (size), words = words_of (size);
  const bool use_a = chip.con0 & PF_BLTCON0_USE_A, use_b = chip.con0 & PF_BLTCON0_USE_B;
  const bool use_c = chip.con0 & PF_BLTCON0_USE_C, use_d = chip.con0 & PF_BLTCON0_USE_D;
  const bool fills = chip.con1 & (PF_BLTCON1_EXCLUSIVE_FILL | PF_BLTCON1_INCLUSIVE_FILL);
  const bool descending = chip.con1 & PF_BLTCON1_DESCENDING;
  const int step = descending ? -2 : 2;
  uint16_t terms[8], previous_a = 0, previous_b = 0, result = 0, any_bits = 0;
  uint32_t result_address = 0;
  bool result_is_due = false;

  for (unsigned i = 0; i < 8; i++)
    terms[i] = (uint16_t) - (chip.con0 >> i & 1);

  for (unsigned row = 0; row < rows; row++)
    {
      bool carry = chip.con1 & PF_BLTCON1_FILL_CARRY;

      for (unsigned word = 0; word < words; word++)
        {
          fetch (&chip.a, use_a, ram, step);
          fetch (&chip.b, use_b, ram, step);
          fetch (&chip.c, use_c, ram, step);
          /* The pipeline writes each result only after the next word's reads. */
          if (result_is_due)
            pf_chip_write (ram, result_address, result);

          const uint16_t a = chip.a.data & mask_at (&chip, word, words);

          result =
              combine (terms, shift (previous_a, a, chip.con0 >> 12, descending),
                       shift (previous_b, chip.b.data, chip.con1 >> 12, descending), chip.c.data);
          previous_a = a;
          previous_b = chip.b.data;
          if (fills)
            result = fill (result, chip.con1 & PF_BLTCON1_INCLUSIVE_FILL, &carry);
          any_bits |= result;
          result_is_due = use_d;
          result_address = chip.d.pointer;
          chip.d.pointer += use_d ? step : 0;
        }
      end_row (&chip.a, use_a, step);
      end_row (&chip.b, use_b, step);
      end_row (&chip.c, use_c, step);
      end_row (&chip.d, use_d, step);
    }
  if (result_is_due)
    pf_chip_write (ram, result_address, result);

  chip.zero = any_bits == 0;
  *blitter = chip;
  return pf_blitter_cost (blitter, size);
}
