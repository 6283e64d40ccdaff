"""`python -m ghmt_dist`: the `ghmt` command, from a checkout's source if run in one."""

from ghmt_dist.cli import main

main()
