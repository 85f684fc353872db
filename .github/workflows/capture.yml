# Bakes the library, audits the roster, compares screenshots with a baseline, films a trailer, and uploads it all.
# It needs no GPU.
#
# "Fetch Pitcrew" says which Pitcrew is built; change its `ref` to upgrade. The Actions variable PITCREW_REPOSITORY
# names another OWNER/NAME that holds its source.
# A committed `baseline` folder is used if there is one. Otherwise the baseline is the default branch's last run.
# With neither there is nothing to compare, and the run passes.
name: Capture

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  capture:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      PITCREW_REPOSITORY: ${{ vars.PITCREW_REPOSITORY || github.repository }}
    steps:
      - uses: actions/checkout@v7

      - name: Check that Pitcrew can be found
        if: env.PITCREW_REPOSITORY == ''
        run: |
          echo "::error::Set the Actions variable PITCREW_REPOSITORY to the OWNER/NAME that holds Pitcrew's source."
          exit 1
      - name: Install ffmpeg, software Vulkan and OpenCASCADE
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends ffmpeg libvulkan1 mesa-vulkan-drivers \
            occt-draw libocct-draw-dev occt-misc

      - name: Fetch Pitcrew
        id: source
        uses: actions/checkout@v7
        with:
          repository: ${{ env.PITCREW_REPOSITORY }}
          ref: ${{ github.sha }}
          path: .pitcrew-source
      - name: Restore Pitcrew
        id: program
        uses: actions/cache/restore@v5
        with:
          path: ~/.cargo/bin/pitcrew
          key: pitcrew-${{ steps.source.outputs.commit }}
      - name: Build Pitcrew
        if: steps.program.outputs.cache-hit != 'true'
        run: |
          rustup update stable --no-self-update
          cargo +stable install --locked --no-default-features --path .pitcrew-source
      - name: Keep Pitcrew
        if: steps.program.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: ~/.cargo/bin/pitcrew
          key: ${{ steps.program.outputs.cache-primary-key }}

      - name: Check that a committed library is up to date
        if: hashFiles('baked/manifest.json') != ''
        run: pitcrew bake --check
      - name: Restore earlier bakes
        uses: actions/cache@v5
        with:
          path: |
            baked
            ~/.cache/pitcrew
          key: baked-${{ github.sha }}
          restore-keys: baked-
      - name: Bake
        run: |
          if [ -f baked/manifest.json ]; then cp -r baked "$RUNNER_TEMP/before"; fi
          pitcrew bake
      - name: Write patch notes since the last bake
        run: |
          if [ -d "$RUNNER_TEMP/before" ]; then
            pitcrew patch-notes "$RUNNER_TEMP/before"
            cat hitboxes/patch_notes.md >> "$GITHUB_STEP_SUMMARY"
          fi
      - name: Audit the roster
        # Each robot is held to its own robot file. Add the game's limits too, such as --max-error 3% --max-shapes 32.
        run: pitcrew audit

      - name: Restore the last run's baseline
        id: last
        if: hashFiles('baseline/shots.json') == ''
        uses: actions/cache/restore@v5
        with:
          path: baseline
          key: baseline-${{ github.sha }}
          restore-keys: baseline-
      - name: Take shots and compare them
        id: shots
        # Status 1 means that a picture changed, which is reported once everything is uploaded.
        run: |
          status=0
          if [ -f baseline/shots.json ]; then
            pitcrew capture shots --baseline baseline || status=$?
          else
            pitcrew capture shots
          fi
          echo "status=$status" >> "$GITHUB_OUTPUT"
          [ "$status" -le 1 ]
      - name: Film the trailer
        run: pitcrew capture reel feature

      - name: Upload the shots, the report and the trailer
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: screenshots
          path: screenshots
      - name: Upload the audits and the patch notes
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: hitboxes
          path: hitboxes
          if-no-files-found: ignore
      - name: Upload the library
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: baked
          path: baked

      - name: Make these shots the baseline
        id: accept
        if: github.event_name == 'push' && steps.last.outcome == 'success'
        run: pitcrew capture accept
      - name: Keep the baseline
        if: steps.accept.outcome == 'success'
        uses: actions/cache/save@v5
        with:
          path: baseline
          key: ${{ steps.last.outputs.cache-primary-key }}
      - name: Fail if a picture changed
        if: steps.shots.outputs.status == '1' && steps.accept.outcome == 'skipped'
        run: |
          echo "::error::Screenshots changed. Open report.html in the screenshots artifact."
          exit 1
