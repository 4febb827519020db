"""Runs `sasl` with so little time and memory that work out of proportion to its input fails."""
import pathlib
import resource

from command import SASL, CommandTest

# A sanitizer is many times slower, and reserves terabytes of addresses.
IS_SANITIZED = b"__sanitizer_" in pathlib.Path(SASL).read_bytes()
CPU_SECONDS = 250 if IS_SANITIZED else 30
ADDRESS_SPACE = 3 << 30


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))


class CappedTest(CommandTest):
    def sasl(self, *arguments, **options):
        return super().sasl(*arguments, preexec_fn=cap, **options)
