#!/usr/bin/env bash
# firmware.sh HOST_PREFIX LIBRARY REFERENCES...
# Runs examples/firmware on a Cortex-M4, and compares its spans with those that the host gets from the tiny model.
source tests/c/common.sh
model=models/tiny.model
(($(stat -c %s $model) <= 512 * 1024)) || { echo "$model is over 512 KB" >&2; exit 1; }

# The last reference has as many tokens as fit in the limit.
{ LC_ALL=C awk 'length <= 512' "${@:3}"; printf 'a.%.0s' {1..256}; echo; } > "$scratch/references"
build_test spans
"$scratch/spans" $model 512 < "$scratch/references" | cut -f1 > "$scratch/expected"

arm-linux-gnueabihf-gcc -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard -ffreestanding -nostdlib -static \
    -fno-pie -no-pie -Os "${warnings[@]}" -Wl,--gc-sections,--build-id=none,-z,noexecstack -Wl,--print-memory-usage \
    -Iinclude -DMODEL="\"$model\"" -DREFERENCES="\"$scratch/references\"" \
    -T examples/firmware/memory.ld examples/firmware/*.[cS] "$2" -o "$scratch/firmware"
timeout 600 qemu-system-arm -M mps2-an386 -nographic -nic none -kernel "$scratch/firmware" </dev/null \
    -chardev file,id=console,path="$scratch/output" -semihosting-config enable=on,chardev=console ||
    { tail -n 3 "$scratch/output"; exit 1; }

head -n -1 "$scratch/output" | diff "$scratch/expected" -
tail -n 1 "$scratch/output"
echo "ok the Cortex-M4 gives the same spans on $(wc -l < "$scratch/references") references"
