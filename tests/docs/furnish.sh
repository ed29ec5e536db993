#!/bin/sh
# Lays out, in an empty home folder, what a reader of the manual has: the project's root after a
# build, and a game. Only harmless programs are in bin/, which will be the whole PATH.
# usage: furnish.sh VESSELD PORT
set -eu
here=$(dirname "$0")
root=$here/../..

mkdir bin build tests .real
ln -s "$root/examples" .
ln -s "$root/tests/data" tests

cp -R tests/data/ksp/game KSP
cp -R KSP/saves/career KSP/saves/default
cp -R KSP/saves/career KSP/saves/modded
cp KSP/Ships/VAB/Kite.craft KSP/Ships/VAB/Lander.craft
cp KSP/Ships/VAB/Kite.craft Lander.craft
cp tests/data/cli/persistent.sfs .

ln -s "$1" "$(command -v curl)" .real
echo "$2" >.real/port
cp "$here/stand_ins/vesseld.sh" build/vesseld
cp "$here/stand_ins/curl.sh" bin/curl
ln -s ../build/vesseld bin
for name in base64 cat chmod cp cut grep head install mkdir mkfifo mktemp sed tail; do
  ln -s "$(command -v "$name")" bin
done
