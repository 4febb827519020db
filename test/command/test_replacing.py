"""What `-o` does to the file that is there, and what it does in odd surroundings."""
import os
import resource
import signal
import struct
import subprocess
import unittest

from capped import IS_SANITIZED
from command import ENGINES, HAS_LLVM, PATIENCE, SASL, CommandTest, needs_llvm

TABLE = "a\n1\n2\n"
RESULT = "a,result\n1,1\n2,2\n"
MAP = ["map", "-e", "a", "in.csv"]
# Each command that writes a file, and how the file begins.
WRITERS = [(MAP, RESULT.encode()),
           (["render", "--engine", "vm", "--size", "1x1", "-e",
             "float3 pixel(float2 uv) { return 0; }"], b"\x89PNG")]
if HAS_LLVM and not IS_SANITIZED:
    WRITERS.append((["build", "-e", "1"], b"\x7fELF"))
OTHER = 12345


def acl_that_lets_another_read():
    """As Linux stores it: the owner, that user, the group, the mask, and everyone else."""
    entries = [(0x01, 7, -1), (0x02, 4, OTHER), (0x04, 0, -1), (0x10, 4, -1), (0x20, 0, -1)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


def all_but_contents(file):
    status = file.stat()
    return (status.st_uid, status.st_gid, status.st_mode, status.st_nlink,
            {name: os.getxattr(file, name) for name in os.listxattr(file)})


class OutputTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("in.csv", TABLE)
        self.out = self.folder / self.write("out", "old\n" * 100)
        self.out.chmod(0o750)

    def assert_no_litter(self):
        self.assertEqual(list(self.folder.rglob(".sasl*")), [])


class Replacing(OutputTest):
    def assert_replaced(self, writers=WRITERS):
        before = all_but_contents(self.out)
        for arguments, start in writers:
            with self.subTest(arguments[0]):
                self.output(*arguments, "-o", "out")
                self.assertTrue(self.out.read_bytes().startswith(start))
                self.assertNotIn(b"old\nold", self.out.read_bytes())
                self.assertEqual(all_but_contents(self.out), before)
                self.assert_no_litter()

    def set_attribute(self, file, name, value):
        try:
            os.setxattr(file, name, value)
        except OSError:
            self.skipTest("this file system has no such attributes")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_the_owner_and_group(self):
        os.chown(self.out, OTHER, OTHER + 1)
        self.assert_replaced()

    def test_an_acl_and_other_attributes(self):
        self.set_attribute(self.out, "system.posix_acl_access", acl_that_lets_another_read())
        self.set_attribute(self.out, "user.origin", b"the shop")
        self.assert_replaced(WRITERS[:1])

    def test_the_folders_acl_is_only_for_new_files(self):
        self.set_attribute(self.folder, "system.posix_acl_default", acl_that_lets_another_read())
        self.assert_replaced(WRITERS[:1])
        self.output(*MAP, "-o", "new")
        self.assertEqual(all_but_contents(self.folder / "new"),
                         all_but_contents(self.folder / self.write("by hand", "")))

    def test_a_hard_link(self):
        os.link(self.out, self.folder / "twin")
        self.assert_replaced()
        self.assertTrue(self.out.samefile(self.folder / "twin"))

    def test_a_hard_link_to_the_table_itself(self):
        os.link(self.folder / "in.csv", self.folder / "twin")
        self.assert_fails(3, "division", "map", "-e", "1 / int(2 - a)", "in.csv", "-o", "twin")
        self.assertEqual((self.folder / "in.csv").read_text(), TABLE)
        self.output(*MAP, "-o", "twin")
        self.assertEqual((self.folder / "in.csv").read_text(), RESULT)

    def test_a_reader_of_the_old_file_is_not_disturbed(self):
        with self.out.open() as reader:
            self.assert_replaced(WRITERS[:1])
            self.assertEqual(reader.read(), "old\n" * 100)

    def test_links_to_nothing(self):
        (self.folder / "far").mkdir()
        (self.folder / "link").symlink_to("far/link")
        (self.folder / "far/link").symlink_to("end")
        for arguments, start in WRITERS:
            self.output(*arguments, "-o", "link")
            self.assertTrue((self.folder / "far/end").read_bytes().startswith(start))
            self.assertTrue((self.folder / "link").is_symlink())
            (self.folder / "far/end").unlink()

    def test_a_loop_of_links(self):
        (self.folder / "loop").symlink_to("loop")
        for arguments, _ in WRITERS:
            self.assert_fails(2, "cannot write 'loop': Too many levels", *arguments, "-o", "loop")


class Surroundings(OutputTest):
    def test_closed_streams(self):
        for closed in [[2], [1, 2], [0, 2], [0, 1, 2]]:
            result = self.sasl("map", "-e", "print(a); a", "in.csv", "-o", "out",
                               preexec_fn=lambda: [os.close(stream) for stream in closed])
            self.assertEqual((result.returncode, self.out.read_text()), (0, RESULT))
        result = self.sasl("map", "-e", "print(a); a", "-o", "out", stdin=TABLE,
                           preexec_fn=lambda: os.close(2))
        self.assertEqual((result.returncode, self.out.read_text()), (0, RESULT))
        self.assert_fails(3, "cannot write to standard output", *MAP,
                          preexec_fn=lambda: os.close(1))
        self.assert_fails(2, "cannot read '<stdin>'", "-", preexec_fn=lambda: os.close(0))

    def test_signals_leave_the_old_file_and_no_litter(self):
        for sent in [signal.SIGPIPE, signal.SIGTERM, signal.SIGUSR1, signal.SIGALRM]:
            with subprocess.Popen([SASL, "map", "-e", "while (true) print(a); a", "in.csv", "-o",
                                   "out"], cwd=self.folder, stderr=subprocess.PIPE) as process:
                process.stderr.readline()
                if sent == signal.SIGPIPE:
                    process.stderr.close()
                else:
                    process.send_signal(sent)
                self.assertEqual(process.wait(PATIENCE), -sent)
            self.assertEqual(self.out.read_text(), "old\n" * 100)
            self.assert_no_litter()

    @unittest.skipIf(IS_SANITIZED, "a sanitizer lays out the addresses itself")
    def test_no_thread_can_start(self):
        def forbid_threads():
            resource.setrlimit(resource.RLIMIT_NPROC, (1, 1))
            if os.geteuid() == 0:  # who is above that limit, but cannot map a stack like this
                resource.setrlimit(resource.RLIMIT_STACK, (1 << 60, 1 << 60))

        self.write("in.csv", "a\n" + "1000\n" * 100_000)
        for engine in ENGINES:
            self.output("map", "-e", "double s; for (int i; i < 300; ++i) s += a; s", "in.csv",
                        "--engine", engine, "--threads", "4", "-o", "out",
                        preexec_fn=forbid_threads)
            self.assertTrue(self.out.read_text() == "a,result\n" + "1000,300000\n" * 100_000)

    @needs_llvm
    @unittest.skipIf(IS_SANITIZED, "the system's compiler knows nothing of the sanitizers")
    def test_sigchld_is_ignored(self):
        self.output("build", "-e", "55 + 38", "-o", "out",
                    preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertEqual(subprocess.check_output(self.out), b"93\n")


if __name__ == "__main__":
    unittest.main()
