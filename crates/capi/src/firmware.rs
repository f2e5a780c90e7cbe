//! Firmware
//!
//! The firmware build needs no operating system and no C library. It has this call and those above, except that
//! models open only from memory, and `SHOSHI_CONFIDENCE` is refused. Define SHOSHI_FIRMWARE before this header.

use core::ffi::c_void;

use linked_list_allocator::LockedHeap;

use super::boundary::Outcome;
use super::status::{SHOSHI_ERROR_ARGUMENT, SHOSHI_ERROR_MEMORY, SHOSHI_ERROR_NULL, SHOSHI_OK};
use shoshi::check_room;

#[global_allocator]
static HEAP: LockedHeap = LockedHeap::empty();

/// More than opening a model takes, with the transitions of both its looks.
const OPENING_BYTES: usize = 10 * 1024;

/// Hands over the memory in which every model and parser will live. Call it once, before any other call.
///
/// The memory must last as long as the program. Make and free handles from one task; parsing never touches the heap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shoshi_heap_init(memory: *mut c_void, size: usize) -> u32 {
    let mut heap = HEAP.lock();
    if memory.is_null() {
        SHOSHI_ERROR_NULL
    } else if heap.size() > 0 {
        SHOSHI_ERROR_ARGUMENT
    } else if size < OPENING_BYTES {
        SHOSHI_ERROR_MEMORY
    } else {
        // SAFETY: the caller gives up the memory for good, and the heap has none yet.
        unsafe { heap.init(memory.cast(), size) };
        SHOSHI_OK
    }
}

/// Runs a constructor only while `Box` and `Arc`, which cannot report a failure, are sure to find room.
pub(super) fn with_room_for_handles<T>(constructor: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    check_room(OPENING_BYTES)?;
    let made = constructor()?;
    check_room(size_of::<T>() + align_of::<T>() + 2 * size_of::<usize>())?;
    Ok(made)
}

/// Only a bug leads here. Nothing can unwind, so the firmware's own `abort` decides what happens.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        fn abort() -> !;
    }
    // SAFETY: `abort` takes nothing and does not return.
    unsafe { abort() }
}
