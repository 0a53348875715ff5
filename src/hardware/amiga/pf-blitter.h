/* The Amiga's blitter in area mode: shifts, masks, minterms, fills, either direction.
 *
 * Left out: line mode, and the order in which a blit and the display share the bus. A blit
 * happens at once, and reports how many DMA slots it would have taken.
 */
#pragma once

#include "pf-chip-ram.h"

#include <stdbool.h>

enum
{
  PF_BLTCON0_USE_A = 0x0800,
  PF_BLTCON0_USE_B = 0x0400,
  PF_BLTCON0_USE_C = 0x0200,
  PF_BLTCON0_USE_D = 0x0100,

  PF_MINTERM_A = 0xF0,
  PF_MINTERM_COOKIE_CUT = 0xCA, /* B where A is set, C elsewhere */

  PF_BLTCON1_EXCLUSIVE_FILL = 0x0010,
  PF_BLTCON1_INCLUSIVE_FILL = 0x0008,
  PF_BLTCON1_FILL_CARRY = 0x0004,
  PF_BLTCON1_DESCENDING = 0x0002,
};

typedef struct
{
  uint32_t pointer; /* BLTxPT */
  int16_t modulo;   /* BLTxMOD */
  uint16_t data;    /* BLTxDAT */
} PfBlitChannel;

typedef struct
{
  uint16_t con0, con1;
  uint16_t first_word_mask, last_word_mask; /* BLTAFWM, BLTALWM */
  PfBlitChannel a, b, c, d;
  bool zero; /* BZERO */
} PfBlitter;

/* The value for BLTSIZE. 1,024 rows and 64 words are the most, and are written as 0. */
static inline uint16_t
pf_blit_size (unsigned rows, unsigned words)
{
  return (uint16_t) ((rows & 1023) << 6 | (words & 63));
}

/* The DMA slots that a blit needs, idle ones included. */
uint32_t pf_blitter_cost (const PfBlitter *blitter, uint16_t size);

/* Writes BLTSIZE: runs the blit, and leaves the pointers and the zero flag as the chip does.
 * Returns its cost. */
uint32_t pf_blitter_run (PfBlitter *blitter, PfChipRam ram, uint16_t size);
