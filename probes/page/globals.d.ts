interface Window {
  /** Shared by the scripts of this folder. The harness adds them in order, before the page's own. */
  conformance: any
  /** Sends a record to the harness. */
  conformanceRecord(json: string): void
  __ModuleLoader__: any
  __DSH_BOOT__: any
}
