#!/usr/bin/env python
from spelbordet.command import main

if __name__ == "__main__":
    main()
