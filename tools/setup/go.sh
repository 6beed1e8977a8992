# shellcheck shell=bash

install_go() {
  conda_create "$1" go-nocgo
}
