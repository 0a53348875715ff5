/* Curves as the engine flies them: one position a tick. */
#pragma once

#include "pf-geometry.h"
#include "pf-wave.h"

typedef struct
{
  double x, y;
} PfCurvePoint;

PfCurvePoint pf_segment_point (const PfSegment *segment, PfCurvePoint start, double t);

/* The PfCurvePoint after each tick of a curve step that begins at @start, relative to @start. It
 * takes more ticks than the step asks for if it would otherwise pass PF_MAX_PACE. */
GArray *pf_curve_sample (const PfStep *curve, PfPoint start);
