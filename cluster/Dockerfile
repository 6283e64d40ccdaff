# One image for the head and the workers, with the Spanish pack built in, so that the pods need
# no network and no compiler. From the project's root:
#   docker build -f cluster/Dockerfile -t REGISTRY/ghmt:0.2.0 .
# The image holds third-party data: see "Licences" in docs/packs.md before you share it.
FROM python:3.11-bookworm AS build
RUN python -m venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH GHMT_CACHE=/opt/ghmt
COPY . /src
# KubeRay needs the `default` extra of Ray, and the VM launcher boto3.
RUN pip install --no-cache-dir /src "ray[default]==2.61.0" "boto3~=1.40" \
    && ghmt pack build --from es \
    && ghmt pack export /opt/es.tar

FROM python:3.11-slim-bookworm
# KubeRay probes pods with wget, and the VM launcher reaches machines with ssh and rsync.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends openssh-client rsync wget \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 ghmt \
    && ln -s /opt/venv/bin/ray /opt/venv/bin/ghmt /usr/local/bin/
COPY --from=build /opt/venv /opt/venv
USER 1000
WORKDIR /home/ghmt
# The VM launcher mounts the token under the image's HOME, and takes /root if none is set.
ENV HOME=/home/ghmt PATH=/opt/venv/bin:$PATH RAY_USAGE_STATS_ENABLED=0
# Without the YAML file, Ray's API server asks cloud metadata addresses who hosts it.
RUN --mount=from=build,source=/opt/es.tar,target=/tmp/es.tar \
    ghmt pack import /tmp/es.tar \
    && mkdir .ray \
    && echo '{}' > ray_bootstrap_config.yaml
