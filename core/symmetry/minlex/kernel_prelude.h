#pragma once

// Everything that kernels share with other files. A kernel includes it before it switches its
// instruction set on: compiled with that, a shared inline function could be the copy that the
// linker keeps for all.

// On x86, GCC interleaves independent chains of instructions only on request. It gains up to a
// fifth.
#if defined(__x86_64__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/symmetry/minlex/kernel.h"
#include "core/symmetry/minlex/path.h"
#include "core/symmetry/minlex/tables.h"

#define KOPI_PRAGMA(text) _Pragma(#text)

// The functions between these two are compiled for `features`, on x86-64.
#ifndef __x86_64__
#define KOPI_BEGIN_TARGET(features)
#define KOPI_END_TARGET
#elif defined(__clang__)
#define KOPI_BEGIN_TARGET(features) \
  KOPI_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define KOPI_END_TARGET KOPI_PRAGMA(clang attribute pop)
#else
#define KOPI_BEGIN_TARGET(features) KOPI_PRAGMA(GCC push_options) KOPI_PRAGMA(GCC target(features))
#define KOPI_END_TARGET KOPI_PRAGMA(GCC pop_options)
#endif
