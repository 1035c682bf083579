// The Hopper instructions that sweep.cuh uses: bulk copies into shared memory, and products by four warps together.
#ifndef NL_CUDA_WARPGROUP_CUH
#define NL_CUDA_WARPGROUP_CUH

#include <cstdint>

__device__ inline unsigned shared_address(const void *pointer)
{
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Counts the bytes that one thread has asked for. It lies in shared memory, and serves one round after another.
class Delivery
{
public:
    __device__ void start()
    {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(shared_address(&state)) : "memory");
        asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    }

    __device__ void expect(unsigned bytes)
    {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(&state)), "r"(bytes)
                     : "memory");
    }

    // Both addresses and the size are multiples of 16.
    __device__ void copy(void *to, const void *from, unsigned bytes)
    {
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(
                         shared_address(to)),
                     "l"(from), "r"(bytes), "r"(shared_address(&state))
                     : "memory");
    }

    __device__ void wait(unsigned round) const
    {
        unsigned done = 0;
        while (!done)
            asm volatile("{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, p;}"
                         : "=r"(done)
                         : "r"(shared_address(&state)), "r"(round % 2)
                         : "memory");
    }

private:
    uint64_t state;
};

// Describes a matrix in shared memory that is made of 128-byte cores: 8 columns, each with 8 terms of the sum.
__device__ inline uint64_t describe(const void *matrix, uint64_t to_next_terms, uint64_t to_next_columns)
{
    return shared_address(matrix) / 16 | to_next_terms / 16 << 16U | to_next_columns / 16 << 32U;
}

// A thread's share of a 64 by 16 matrix.
struct Fragment {
    unsigned at[4];
};

#define NL_EIGHT(d, i)                                                                                                 \
    "+f"((d)[i]), "+f"((d)[(i) + 1]), "+f"((d)[(i) + 2]), "+f"((d)[(i) + 3]), "+f"((d)[(i) + 4]), "+f"((d)[(i) + 5]),  \
        "+f"((d)[(i) + 6]), "+f"((d)[(i) + 7])
#define NL_SUMS(d) NL_EIGHT(d, 0), NL_EIGHT(d, 8), NL_EIGHT(d, 16), NL_EIGHT(d, 24)

// The compiler moves no use of these registers past this.
template <int COUNT> __device__ void hold(float (&d)[COUNT][32])
{
#pragma unroll
    for (auto &sums : d)
        asm volatile("" : NL_SUMS(sums)::"memory");
}

// Comes between other instructions' use of the registers and the products'.
template <int FRAGMENTS, int COUNT>
__device__ void begin_products(Fragment (&fragments)[FRAGMENTS], float (&d)[COUNT][32])
{
#pragma unroll
    for (Fragment &a : fragments)
        asm volatile("" : "+r"(a.at[0]), "+r"(a.at[1]), "+r"(a.at[2]), "+r"(a.at[3]));
    hold(d);
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

// Starts d += a * b for a 64 by 16 a and a 16 by 64 b, with the fragments that the PTX manual gives for wgmma.
__device__ inline void start_product(float (&d)[32], Fragment a, uint64_t b)
{
    asm volatile("wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 "
                 "{%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,"
                 "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31}, {%32,%33,%34,%35}, %36, 1, 1, 1, 0;"
                 : NL_SUMS(d)
                 : "r"(a.at[0]), "r"(a.at[1]), "r"(a.at[2]), "r"(a.at[3]), "l"(b));
}

__device__ inline void commit_products()
{
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

__device__ inline void await_all_but_latest()
{
    asm volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

template <int COUNT> __device__ void await_products(float (&d)[COUNT][32])
{
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    hold(d);
}

#endif
