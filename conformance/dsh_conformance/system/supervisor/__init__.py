"""The program that stands between the tool and each process that the tool starts.

It confines the process, answers for what the process asks of the kernel, and ends the process and
all of its descendants when the tool says so or dies. It starts once for each process, so it imports
only the standard library.
"""
