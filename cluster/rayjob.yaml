# The corpus job on Kubernetes, for KubeRay 1.6 or later. Set the image (see Dockerfile), the two
# locations and the Secret that holds AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_REGION, then:
#   kubectl apply -f cluster/rayjob.yaml
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: ghmt
spec:
  entrypoint: ghmt translate s3://BUCKET/corpus/ -o s3://BUCKET/runs/corpus --address auto
  # A retry makes a new cluster and runs the same command, which resumes the run.
  backoffLimit: 3
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 600
  rayClusterSpec:
    rayVersion: "2.61.0"
    # KubeRay makes a token and hands it to every pod.
    authOptions:
      mode: token
    # The job always has workers waiting for room, so the group grows until shards run short.
    enableInTreeAutoscaling: true
    headGroupSpec:
      rayStartParams:
        # The head runs only the driver. A worker pod's CPUs come from its limit.
        num-cpus: "0"
        node-ip-address: $POD_IP
      template:
        spec:
          containers:
            - name: head
              image: &image REGISTRY/ghmt:0.2.0
              env: &env
                - name: POD_IP
                  valueFrom:
                    fieldRef:
                      fieldPath: status.podIP
              envFrom: &credentials
                - secretRef:
                    name: ghmt-storage
              resources:
                # The driver keeps a compressed copy of the input on this pod's disk.
                requests: {cpu: "2", memory: 4Gi, ephemeral-storage: 20Gi}
                limits: {cpu: "2", memory: 4Gi}
    workerGroupSpecs:
      - groupName: translators
        replicas: 1
        minReplicas: 1
        maxReplicas: 16
        rayStartParams:
          node-ip-address: $POD_IP
        template:
          spec:
            containers:
              - name: worker
                image: *image
                env: *env
                envFrom: *credentials
                resources:
                  requests: {cpu: "8", memory: 8Gi}
                  limits: {cpu: "8", memory: 8Gi}
