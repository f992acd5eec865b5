# Example alert rules. Name this file under rule_files, and scrape every node in a job called "fairgammon".
# Each node reports the facts of the whole site, so max() makes one alert of them.
groups:
  - name: fairgammon
    rules:
      - alert: FairgammonDown
        expr: up{job="fairgammon"} == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: FairgammonCannotStoreMoves
        expr: increase(fairgammon_commit_failures_total[10m]) > 0
        labels:
          severity: critical
        annotations:
          summary: "The database did not confirm commits of {{ $labels.instance }}."

      - alert: FairgammonDiskNearlyFull
        expr: fairgammon_attention{about="disk-full"} == 1
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "A disk of {{ $labels.instance }} is nearly full."

      - alert: FairgammonAuditFailed
        expr: max(fairgammon_attention{about="audit-failed"}) == 1
        labels:
          severity: critical
        annotations:
          summary: "A stored match has failed its audit."

      - alert: FairgammonBackupFailing
        expr: max by (about) (fairgammon_attention{about=~"backup-failed|backup-old"}) == 1
        for: 2h
        labels:
          severity: critical
        annotations:
          summary: "Daily backups are not being made ({{ $labels.about }})."

      - alert: FairgammonNeverBackedUp
        expr: max(fairgammon_last_backup_timestamp_seconds) == 0 and max(fairgammon_attention{about="backups-off"}) == 0
        for: 6h
        labels:
          severity: warning
        annotations:
          summary: "The site has no backup yet."

      - alert: FairgammonStillDrained
        expr: max(fairgammon_attention{about="draining"}) == 1
        for: 2h
        labels:
          severity: warning
        annotations:
          summary: "The site has been drained for two hours."

      - alert: FairgammonNeedsAttention
        expr: max by (about) (fairgammon_attention{about=~"webhooks-failing|untrusted-proxy|page-not-shown"}) == 1
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "The console has a warning ({{ $labels.about }})."

      - alert: FairgammonReportsWaiting
        expr: max(fairgammon_reports_waiting) > 0
        for: 1d
        labels:
          severity: warning
        annotations:
          summary: "Reports of players have been waiting for a day."
