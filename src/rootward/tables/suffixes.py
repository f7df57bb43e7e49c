"""The extensions of tables. Apart from their readers, so that asking costs no slow import."""

WRITABLE = {".csv": "csv", ".tsv": "tsv", ".xlsx": "excel", ".parquet": "parquet"}
WRITABLE |= dict.fromkeys([".jsonl", ".ndjson", ".json"], "json")
READABLE = WRITABLE | dict.fromkeys([".xls", ".xlsm", ".xlsb", ".ods"], "excel")
