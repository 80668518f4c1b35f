# Builds the archives, the Debian packages and their checksums into dist/. See docs/testing.md.
version: 2
project_name: spiderbot

builds:
  - main: ./cmd/spiderbot
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    # No pattern here may reach docs/install/.env, docs/replicas/.env or the backups beside them.
    files:
      - README.md
      - docs/*.md
      - docs/pictures/*.png
      - docs/install/spiderbot.env
      - docs/install/spiderbot.service
      - docs/install/spiderbotctl
      - src: render/fonts/OFL.txt
        dst: font-licence.txt

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The spiderbot project
    section: net
    description: |-
      Spider Solitaire for Discord
      A bot that plays Spider Solitaire with buttons, and runs daily deals and races.
      It runs as a systemd service, and backs up its database each night.
    dependencies: [adduser, ca-certificates]
    contents:
      - src: docs/install/spiderbot.service
        dst: /usr/lib/systemd/system/spiderbot.service
        file_info: {mode: 0644}
      - src: docs/install/spiderbotctl
        dst: /usr/sbin/spiderbotctl
        file_info: {mode: 0755}
      # postinst copies this to /etc once, so no upgrade asks about the file that holds the token.
      - src: docs/install/spiderbot.env
        dst: /usr/share/spiderbot/spiderbot.env
        file_info: {mode: 0644}
      - src: docs/*.md
        dst: /usr/share/doc/spiderbot/
        file_info: {mode: 0644}
      - src: render/fonts/OFL.txt
        dst: /usr/share/doc/spiderbot/font-licence.txt
        file_info: {mode: 0644}
    scripts:
      postinstall: docs/install/deb/postinst
      preremove: docs/install/deb/prerm
      postremove: docs/install/deb/postrm

checksum:
  name_template: checksums.txt

# Without VERSION, the time of the build makes apt take a later one as an upgrade.
snapshot:
  version_template: '{{ envOrDefault "VERSION" (printf "%s+%d" .Version .Timestamp) }}'

changelog:
  disable: true

release:
  disable: true
