/* The memory that the Amiga's custom chips can reach. */
#pragma once

#include <stdint.h>

#define PF_CHIP_RAM_BYTES 0x80000 /* in an A500 */

typedef struct
{
  uint8_t *bytes;
  uint32_t size; /* a power of two, at least 2: addresses wrap round, so none is out of range */
} PfChipRam;

/* The chips address whole words, and ignore bit 0. */
static inline uint32_t
pf_chip_address (PfChipRam ram, uint32_t address)
{
  return address & (ram.size - 2);
}

static inline uint16_t
pf_chip_read (PfChipRam ram, uint32_t address)
{
  const uint8_t *at = ram.bytes + pf_chip_address (ram, address);

  return (uint16_t) (at[0] << 8 | at[1]);
}

static inline void
pf_chip_write (PfChipRam ram, uint32_t address, uint16_t word)
{
  uint8_t *at = ram.bytes + pf_chip_address (ram, address);

  at[0] = (uint8_t) (word >> 8);
  at[1] = (uint8_t) word;
}
