"""Quiz banks that an LMS marks itself, against a fixed key.

`asked` says what each gap asks, `keys` what it accepts, and `bank` puts a set's variants together.
`moodle` and `qti` write the files.
"""
