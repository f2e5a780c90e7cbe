//! The host's floating-point state, which every call sets aside.
//!
//! Rust assumes rounding to nearest and no traps. Hosts such as Delphi change both, which would move spans or raise SIGFPE.

/// Puts the default state in place, and the host's back when it is dropped.
pub struct DefaultFloats(Option<u64>);

impl DefaultFloats {
    #[inline]
    pub fn enter() -> Self {
        let host = Some(control::read()).filter(|host| host & !control::FLAGS != control::DEFAULT);
        host.inspect(|_| control::write(control::DEFAULT));
        Self(host)
    }
}

impl Drop for DefaultFloats {
    #[inline]
    fn drop(&mut self) {
        if let Some(state) = self.0 {
            control::write(state);
        }
    }
}

// SAFETY, for each block below: it touches one control register and its own operand. Only the default state is set
// for Rust's code, and the host's comes back as the call returns. No block is marked `nomem`, so no work moves past it.
#[cfg(target_arch = "x86_64")]
mod control {
    pub const DEFAULT: u64 = 0x1f80;
    /// These only record what has happened.
    pub const FLAGS: u64 = 0x3f;

    pub fn read() -> u64 {
        let mut state = 0_u32;
        unsafe { core::arch::asm!("stmxcsr [{}]", in(reg) &raw mut state, options(nostack)) };
        state.into()
    }

    pub fn write(state: u64) {
        unsafe { core::arch::asm!("ldmxcsr [{}]", in(reg) &(state as u32), options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod control {
    pub const DEFAULT: u64 = 0;
    pub const FLAGS: u64 = 0;

    pub fn read() -> u64 {
        let state;
        unsafe { core::arch::asm!("mrs {}, fpcr", out(reg) state, options(nostack)) };
        state
    }

    pub fn write(state: u64) {
        unsafe { core::arch::asm!("msr fpcr, {}", in(reg) state, options(nostack)) };
    }
}

/// Elsewhere the host must keep the default state itself.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod control {
    pub const DEFAULT: u64 = 0;
    pub const FLAGS: u64 = 0;

    pub fn read() -> u64 {
        DEFAULT
    }

    pub fn write(_: u64) {}
}
